package dev.cairn.search.read;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.ToolCallLabel;
import dev.cairn.search.SearchQuery;
import dev.cairn.search.rank.LaterEntryLinker;
import dev.cairn.search.rank.LaterEntryLinker.EntryLink;
import dev.cairn.search.rank.PassageTrait;
import dev.cairn.search.rank.Ranking.Scored;
import dev.cairn.store.index.FollowUpRepository.FollowUp;
import dev.cairn.store.index.IndexedPassage;
import dev.cairn.store.index.RankingDataRepository;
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
 * Adds follow-ups to a ranking, each next to the top hit that it follows up. A follow-up is a user's prompt in a later
 * session that returned to the same work, and may have changed it. It may have nothing in common with the query, so it
 * is added even if the search did not find it.
 */
@Singleton
class FollowUpInserter {
    /** Follow-ups are looked up for this many top hits. */
    private static final int FOLLOWED = 8;

    /** A follow-up of up to this many characters is shown with the turns around it, since it says too little alone. */
    private static final int BRIEF_CHARS = 60;

    private static final int PASSAGES_OF_TURN = 2;

    /**
     * A user's later rule or decision is added if it has this similarity to one among the top hits. The figure is a
     * multiple of the embedding model's relevance floor, the cosine below which texts count as unrelated.
     */
    private static final double RELATED = 0.7;

    /** The hits with the follow-ups inserted. {@code found} includes the passages that were loaded for them. */
    record ExtendedRanking(FoundEntries found, List<Scored> hits) {}

    private final LaterEntryLinker linker;
    private final RankingDataRepository rows;

    FollowUpInserter(LaterEntryLinker linker, RankingDataRepository rows) {
        this.linker = linker;
        this.rows = rows;
    }

    ExtendedRanking insert(SearchQuery query, FoundEntries found, List<Scored> ranked, LaterEntryLinker.Finder links) {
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
            return new ExtendedRanking(found, hits);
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
            // When the query is a user's prompt there is little room, so the follow-up goes before the hit in case only
            // one fits. Otherwise it goes after the hit.
            group.add(query.prompt() == null ? 0 : group.size(), hit);
            group.forEach(each -> ordered.putIfAbsent(each.entryId(), each));
        }
        return new ExtendedRanking(found.with(around), List.copyOf(ordered.values()));
    }

    /**
     * For each decision among the top hits, adds the most similar later decision that did not match the query. The two
     * may well be unrelated, so the added hits go last and take only room that is left over.
     */
    private static List<Scored> withRelatedDecisions(
            FoundEntries found, List<Scored> hits, LaterEntryLinker.Finder links, boolean forPrompt) {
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
        for (EntryLink link : links.between(List.copyOf(leads), decisions)) {
            if (link.similarity() >= RELATED && leads.remove(link.earlier()) && decisions.remove(link.later())) {
                all.add(Scored.unmatched(link.later())
                        .raisedAsLater(
                                forPrompt
                                        ? PromptHitFilter.MIN_SCORE
                                        : hits.get(hits.size() - 1).score()));
            }
        }
        return all;
    }

    /**
     * Returns the top passages whose follow-ups are looked up, at most one from each exchange (a user's prompt and the
     * replies to it). Passages with a named speaker are skipped, because later mentions in a chat between people mostly
     * repeat. Languages other than English and Chinese are skipped, because their grammar words would be mistaken for
     * shared rare words.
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
                .filter(passage -> PassageTrait.noteIn(passage.traits()) == ToolCallLabel.EDITED);
        Stream<IndexedPassage> reply = near.stream()
                .filter(passage -> passage.exchange() == brief.exchange() && passage.role() == Role.ASSISTANT)
                .max(Comparator.comparingInt(IndexedPassage::line))
                .stream();
        return Stream.of(said.stream(), cause, edit, reply).flatMap(passages -> passages);
    }
}
