package dev.cairn.search.read;

import dev.cairn.core.memory.Memory;
import dev.cairn.search.analysis.TextLanguages;
import dev.cairn.search.rank.Candidates;
import dev.cairn.search.rank.LegUse;
import dev.cairn.search.rank.MatchScores;
import dev.cairn.search.rank.MemoryCandidate;
import dev.cairn.search.rank.PassageCandidate;
import dev.cairn.search.rank.QueryPlan;
import dev.cairn.store.index.EmbeddingModel;
import dev.cairn.store.index.EntryFilter;
import dev.cairn.store.index.IndexedMemory;
import dev.cairn.store.index.IndexedPassage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The passages and memories that keyword search and vector search found, by entry id, before ranking.
 *
 * @param plan the parsed query, with the {@code QueryKind} that was detected from the query's vector
 * @param allTermsKnown whether every term of the query occurs in the searched scopes
 */
record FoundEntries(
        QueryPlan plan,
        EntryFilter filter,
        Map<Long, MatchScores> matches,
        Map<Long, IndexedPassage> passages,
        Map<Long, IndexedMemory> memories,
        LegUse lexical,
        LegUse dense,
        double knownShare,
        boolean allTermsKnown) {
    MatchScores match(long entryId) {
        return matches.getOrDefault(entryId, MatchScores.NONE);
    }

    /** Returns a copy with these passages added. It gives them no match scores. */
    FoundEntries with(List<IndexedPassage> more) {
        Map<Long, IndexedPassage> all = new LinkedHashMap<>(passages);
        more.forEach(passage -> all.put(passage.entryId(), passage));
        return new FoundEntries(plan, filter, matches, all, memories, lexical, dense, knownShare, allTermsKnown);
    }

    Candidates candidates() {
        boolean denseRan = dense == LegUse.OK || dense == LegUse.PARTIAL;
        return new Candidates(
                passages.values().stream().map(this::candidate).toList(),
                memories.values().stream().map(this::candidate).toList(),
                denseRan ? filter.view().model().map(EmbeddingModel::name).orElse(null) : null,
                dense == LegUse.OK,
                filter.view().entries(),
                filter.view().memories(),
                knownShare);
    }

    private PassageCandidate candidate(IndexedPassage passage) {
        return new PassageCandidate(
                passage.entryId(),
                match(passage.entryId()),
                passage.sessionId(),
                passage.line(),
                passage.ordinal(),
                passage.exchange(),
                passage.length(),
                passage.role(),
                passage.speaker(),
                passage.at(),
                passage.traits());
    }

    private MemoryCandidate candidate(IndexedMemory indexed) {
        Memory memory = indexed.memory();
        return new MemoryCandidate(
                indexed.entryId(),
                match(indexed.entryId()),
                memory.claim().kind(),
                memory.claim().tier(),
                memory.claim().origin(),
                memory.confidence(),
                memory.claim().importance(),
                memory.current().validFrom(),
                memory.verifiedAt(),
                indexed.citedEntries().stream().filter(passages::containsKey).toList(),
                new TextLanguages(memory.claim().content()).isOtherLanguage());
    }
}
