package dev.cairn.search.read;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.ToolNote;
import dev.cairn.search.SearchQuery;
import dev.cairn.search.rank.LaterEntryLinker;
import dev.cairn.search.rank.LaterEntryLinker.Link;
import dev.cairn.search.rank.PassageTrait;
import dev.cairn.search.rank.Ranking.Scored;
import dev.cairn.store.index.CandidateRepository;
import dev.cairn.store.index.FollowUpRepository.FollowUp;
import dev.cairn.store.index.IndexedPassage;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Puts beside each top hit what the user said when a later session returned to the same work. That turn may have
 * nothing in common with the query, so it is added here even if neither leg found it.
 */
@Singleton
class FollowUpInserter {
    /** The exchanges of this many top hits are followed. */
    private static final int FOLLOWED = 8;

    /** A turn up to this length is shown with the turns around it, since it says too little alone. */
    private static final int BRIEF_CHARS = 60;

    private static final int PASSAGES_OF_TURN = 2;

    /** A lasting statement needs this nearness, in units of the model's floor, to be added for its meaning alone. */
    private static final double RELATED = 0.7;

    /** A ranking, with the passages that it needs. */
    record Extended(FoundEntries found, List<Scored> hits) {}

    private final LaterEntryLinker linker;
    private final CandidateRepository rows;

    FollowUpInserter(LaterEntryLinker linker, CandidateRepository rows) {
        this.linker = linker;
        this.rows = rows;
    }

    Extended insert(SearchQuery query, FoundEntries found, List<Scored> ranked, LaterEntryLinker.Finder links) {
        List<Scored> hits = withRelatedDecisions(found, ranked, links, query.prompt() != null);
        List<FollowUp> followUps = linker.followUps(found.filter(), leads(found, hits));
        List<Long> turns = followUps.stream()
                .flatMap(followUp -> followUp.passages().stream().limit(PASSAGES_OF_TURN))
                .toList();
        List<IndexedPassage> around = rows.passagesAround(found.filter(), turns, turns).stream()
                .filter(passage ->
                        PromptHitFilter.admits(query.prompt(), found.filter().view(), passage))
                .toList();
        if (around.isEmpty()) {
            return new Extended(found, hits);
        }
        Map<Long, Scored> scored = new LinkedHashMap<>();
        hits.forEach(hit -> scored.put(hit.entryId(), hit));
        Map<Long, Scored> ordered = new LinkedHashMap<>();
        for (Scored hit : hits) {
            List<Scored> group = new ArrayList<>();
            followUps.stream()
                    .filter(followUp -> followUp.earlier() == hit.entryId())
                    .flatMap(followUp -> shown(followUp, around))
                    .forEach(later -> group.add(scored.getOrDefault(later.entryId(), Scored.unmatched(later.entryId()))
                            .raisedAsLater(hit.score())));
            // A prompt's block is small, so the later word goes first in case only one fits.
            group.add(query.prompt() == null ? 0 : group.size(), hit);
            group.forEach(each -> ordered.putIfAbsent(each.entryId(), each));
        }
        return new Extended(found.with(around), List.copyOf(ordered.values()));
    }

    /**
     * Adds, for each leading decision, the nearest later one that the query itself did not match. That is a weak sign,
     * so it goes last, and takes only room that is left over.
     */
    private static List<Scored> withRelatedDecisions(
            FoundEntries found, List<Scored> hits, LaterEntryLinker.Finder links, boolean unasked) {
        Set<Long> decisions = found.passages().values().stream()
                .filter(passage -> passage.speaker() == null && PassageTrait.LASTING.isIn(passage.traits()))
                .map(IndexedPassage::entryId)
                .collect(Collectors.toCollection(HashSet::new));
        Set<Long> leads = hits.stream()
                .limit(FOLLOWED)
                .map(Scored::entryId)
                .filter(decisions::contains)
                .collect(Collectors.toCollection(HashSet::new));
        hits.forEach(hit -> decisions.remove(hit.entryId()));
        List<Scored> all = new ArrayList<>(hits);
        for (Link link : links.between(List.copyOf(leads), decisions)) {
            if (link.nearness() >= RELATED && leads.remove(link.earlier()) && decisions.remove(link.later())) {
                all.add(Scored.unmatched(link.later())
                        .raisedAsLater(
                                unasked
                                        ? PromptHitFilter.LEAST_SCORE
                                        : hits.get(hits.size() - 1).score()));
            }
        }
        return all;
    }

    /**
     * Returns the top hit of each leading exchange. In chats between named people, later mentions mostly repeat. Outside
     * English and Chinese, shared grammar passes for shared rare words.
     */
    private static List<Long> leads(FoundEntries found, List<Scored> hits) {
        Set<List<Long>> exchanges = new HashSet<>();
        return hits.stream()
                .limit(FOLLOWED)
                .flatMap(hit -> Stream.ofNullable(found.passages().get(hit.entryId())))
                .filter(passage -> passage.speaker() == null && !PassageTrait.OTHER_LANGUAGE.isIn(passage.traits()))
                .filter(passage -> exchanges.add(List.of(passage.sessionId(), (long) passage.exchange())))
                .map(IndexedPassage::entryId)
                .toList();
    }

    private static Stream<IndexedPassage> shown(FollowUp followUp, List<IndexedPassage> around) {
        List<IndexedPassage> said = around.stream()
                .filter(passage -> passage.span().turnId() == followUp.turnId())
                .sorted(Comparator.comparingInt(IndexedPassage::ordinal))
                .toList();
        if (said.size() != 1
                || (said.get(0).length() > BRIEF_CHARS
                        && !PassageTrait.CHOICE.isIn(said.get(0).traits()))) {
            return said.stream();
        }
        IndexedPassage brief = said.get(0);
        List<IndexedPassage> near = around.stream()
                .filter(passage -> passage.sessionId() == brief.sessionId())
                .toList();
        Stream<IndexedPassage> cause =
                near.stream().filter(passage -> passage.line() == brief.line() - 1 && passage.role() == Role.ASSISTANT);
        Stream<IndexedPassage> edit = near.stream()
                .filter(passage -> passage.line() == brief.line() + 1)
                .filter(passage -> PassageTrait.noteIn(passage.traits()) == ToolNote.EDITED);
        Stream<IndexedPassage> reply = near.stream()
                .filter(passage -> passage.exchange() == brief.exchange() && passage.role() == Role.ASSISTANT)
                .max(Comparator.comparingInt(IndexedPassage::line))
                .stream();
        return Stream.of(said.stream(), cause, edit, reply).flatMap(passages -> passages);
    }
}
