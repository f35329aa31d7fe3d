package dev.cairn.search.read;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.SpaceAndAuthor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Evidence;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.Version;
import dev.cairn.search.Hit;
import dev.cairn.search.Leg;
import dev.cairn.search.SearchQuery;
import dev.cairn.search.rank.MatchScores;
import dev.cairn.search.read.HitSelector.SelectedHit;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.index.EvidenceLinkRepository;
import dev.cairn.store.index.EvidenceLinkRepository.Superseded;
import dev.cairn.store.index.IndexedMemory;
import dev.cairn.store.index.IndexedPassage;
import dev.cairn.store.memory.EvidenceRepository;
import dev.cairn.store.memory.VersionRepository;
import dev.cairn.store.space.AuthorRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Builds the hits for the chosen candidates, adding where each turn was said and each memory's evidence and history.
 */
@Singleton
class HitBuilder {
    private final SessionRepository sessions;
    private final EvidenceRepository evidenceRepository;
    private final VersionRepository versions;
    private final EvidenceLinkRepository links;
    private final AuthorRepository authors;

    HitBuilder(
            SessionRepository sessions,
            EvidenceRepository evidenceRepository,
            VersionRepository versions,
            EvidenceLinkRepository links,
            AuthorRepository authors) {
        this.sessions = sessions;
        this.evidenceRepository = evidenceRepository;
        this.versions = versions;
        this.links = links;
        this.authors = authors;
    }

    List<Hit> hits(
            Visibility visibility,
            FoundEntries found,
            HitSelector selection,
            List<SelectedHit> chosen,
            SearchQuery query) {
        List<IndexedPassage> passages = among(chosen, found.passages());
        Map<Long, SessionRepository.SessionAndSender> sentIn = sessions.ofTurns(
                visibility,
                passages.stream().map(passage -> passage.span().turnId()).toList());
        Map<Long, List<Superseded>> superseded = links.superseded(
                found.filter(), passages.stream().map(IndexedPassage::entryId).toList());
        List<Memory> memories = among(chosen, found.memories()).stream()
                .map(IndexedMemory::memory)
                .toList();
        List<Long> versionIds =
                memories.stream().map(memory -> memory.current().id()).toList();
        Map<Long, List<Evidence>> evidence =
                evidenceRepository.quote(visibility, links.quotable(found.filter(), versionIds));

        Function<Memory, SpaceAndAuthor> bylines = authors.ofMemories(visibility, memories);
        List<Hit> hits = new ArrayList<>();
        for (SelectedHit item : chosen) {
            long entryId = item.scored().entryId();
            MatchScores match = found.match(entryId);
            Hit.Explanation explanation = query.explain() ? explanation(item, match) : null;
            IndexedMemory indexed = found.memories().get(entryId);
            IndexedPassage passage = found.passages().get(entryId);
            SessionRepository.SessionAndSender sent =
                    passage == null ? null : sentIn.get(passage.span().turnId());
            if (indexed != null) {
                List<Evidence> quotes = evidence
                        .getOrDefault(indexed.memory().current().id(), List.of())
                        .stream()
                        .filter(quote -> query.prompt() == null || quote.role() != Role.TOOL)
                        .toList();
                hits.add(ofMemory(bylines.apply(indexed.memory()), item, indexed.memory(), quotes, match, explanation));
            } else if (passage != null && sent != null) {
                Session session = sent.session();
                Turn turn = selection.turn(passage);
                hits.add(new Hit.OfTurn(
                        item.text(),
                        session.externalId(),
                        session.source(),
                        session.id(),
                        turn.externalId(),
                        turn.line(),
                        passage.span().start() + item.start(),
                        turn.role(),
                        turn.speaker(),
                        turn.at(),
                        session.metadata(),
                        session.scopeRef().scope(),
                        visibility.space(session.scopeRef().spaceId()).name(),
                        sent.sender(),
                        item.scored().score(),
                        superseded.getOrDefault(entryId, List.of()),
                        explanation));
            }
        }
        return hits;
    }

    /** Returns each selected memory's earlier versions whose text differs from the returned version, newest first. */
    Map<MemoryId, List<Version>> earlierValues(Visibility visibility, FoundEntries found, List<SelectedHit> chosen) {
        Map<MemoryId, Version> served = among(chosen, found.memories()).stream()
                .map(IndexedMemory::memory)
                .filter(memory -> memory.latestVersion() > 1)
                .collect(Collectors.toMap(Memory::id, Memory::current, (first, second) -> first));
        Map<MemoryId, List<Version>> earlier = new HashMap<>();
        for (Version version : served.isEmpty() ? List.<Version>of() : versions.of(visibility, served.keySet())) {
            Version current = Objects.requireNonNull(served.get(version.memoryId()));
            if (version.validFrom().isBefore(current.validFrom())
                    && !version.claim().content().equals(current.claim().content())) {
                earlier.computeIfAbsent(version.memoryId(), id -> new ArrayList<>())
                        .add(0, version);
            }
        }
        return earlier;
    }

    private static Hit ofMemory(
            SpaceAndAuthor byline,
            SelectedHit item,
            Memory memory,
            List<Evidence> evidence,
            MatchScores match,
            Hit.@Nullable Explanation explanation) {
        Claim claim = memory.claim();
        List<Leg> foundBy = new ArrayList<>();
        if (match.bm25() > 0) {
            foundBy.add(Leg.LEXICAL);
        }
        match.cosine().ifPresent(cosine -> foundBy.add(Leg.DENSE));
        return new Hit.OfMemory(
                item.text(),
                item.text().length() < claim.content().length(),
                memory.id(),
                memory.key(),
                memory.current().number(),
                claim.detail(),
                claim.kind(),
                claim.tier(),
                claim.importance(),
                memory.confidence(),
                claim.tags(),
                claim.metadata(),
                claim.origin(),
                memory.current().completeness(),
                memory.current().validFrom(),
                memory.current().validTo(),
                claim.expiresAt(),
                memory.createdAt(),
                memory.verifiedAt(),
                evidence,
                memory.scopeRef().scope(),
                byline.space(),
                byline.author(),
                item.scored().score(),
                foundBy,
                explanation);
    }

    private static Hit.Explanation explanation(SelectedHit item, MatchScores match) {
        return new Hit.Explanation(
                match.bm25() > 0 ? match.bm25() : null,
                match.cosine().isPresent() ? match.cosine().getAsDouble() : null,
                match.exactIdentifier(),
                item.scored().signals());
    }

    private static <T> List<T> among(List<SelectedHit> chosen, Map<Long, T> byEntry) {
        return chosen.stream()
                .map(item -> byEntry.get(item.scored().entryId()))
                .filter(Objects::nonNull)
                .toList();
    }
}
