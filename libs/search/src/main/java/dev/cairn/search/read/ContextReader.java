package dev.cairn.search.read;

import dev.cairn.core.identity.SpaceAndAuthor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.Tier;
import dev.cairn.search.ContextQuery;
import dev.cairn.search.ContextResult;
import dev.cairn.search.ResultBudget;
import dev.cairn.search.SearchQuery;
import dev.cairn.search.SearchResult;
import dev.cairn.search.analysis.TermCounts;
import dev.cairn.search.block.MemoryListBlockKind;
import dev.cairn.search.block.MemoryListBlockKind.WrittenMemories;
import dev.cairn.store.index.EntryFilter;
import dev.cairn.store.index.IndexView;
import dev.cairn.store.index.IndexedMemory;
import dev.cairn.store.index.RankingDataRepository;
import dev.cairn.store.space.AuthorRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Builds the background text that an agent is given, within a limit on characters. It has two sections: the profile
 * (standing memories about the user and the project) and, if there is a query, the search results.
 */
@Singleton
public class ContextReader {
    /** The profile's share of the budget when there is also a query. Search results get the rest. */
    private static final double PROFILE_SHARE = 0.4;

    /** The length of the two line breaks that separate the sections. */
    private static final int GAP = 2;

    private final Searcher searcher;
    private final RankingDataRepository rows;
    private final UsageRecorder log;
    private final AuthorRepository authors;

    ContextReader(Searcher searcher, RankingDataRepository rows, UsageRecorder log, AuthorRepository authors) {
        this.searcher = searcher;
        this.rows = rows;
        this.log = log;
        this.authors = authors;
    }

    public ContextResult read(Visibility visibility, ContextQuery query) {
        IndexView view = searcher.view(visibility, query.scope(), true);
        List<Memory> profileMemories = rows.profileMemories(EntryFilter.forInjection(view, null)).stream()
                .map(IndexedMemory::memory)
                .filter(memory -> isPinned(memory) || Confidence.nearest(memory.confidence()) != Confidence.LOW)
                .toList();
        String text = query.text();
        int profileChars = text == null ? query.maxChars() : (int) (query.maxChars() * PROFILE_SHARE);
        Function<Memory, SpaceAndAuthor> bylines = authors.ofMemories(visibility, profileMemories);
        WrittenMemories profile =
                MemoryListBlockKind.PROFILE.write(profileMemories, bylines, profileChars, visibility.zone());
        if (text != null && profile.memories().size() < profileMemories.size()) {
            profile = MemoryListBlockKind.PROFILE.write(
                    mostRelevantFirst(profileMemories, text), bylines, profileChars, visibility.zone());
        }
        log.used(profile.memories());
        int overBudget = profileMemories.size() - profile.memories().size();
        if (text == null) {
            return new ContextResult(
                    profile.text(),
                    "",
                    profile.memories(),
                    overBudget,
                    null,
                    searcher.unknownScope(visibility, view, query.scope()));
        }

        int room = query.maxChars()
                - (profile.text().isEmpty() ? 0 : profile.text().length() + GAP);
        SearchQuery search = SearchQuery.of(text, query.scope(), ResultBudget.of(query.hits(), room))
                .forInjection();
        SearchResult recall = searcher.search(visibility, view, search, Set.copyOf(profile.memories()));
        List<MemoryId> memories = new ArrayList<>(profile.memories());
        recall.memoriesInBlock().forEach(hit -> memories.add(hit.memoryId()));
        return new ContextResult(
                profile.text(),
                recall.block(),
                memories,
                overBudget + recall.hits().size() - recall.inBlock(),
                recall.channels(),
                recall.unknownScope());
    }

    /**
     * Sorts pinned memories first, and then by the number of terms shared with the query. When the profile does not
     * fit, the memories at the end are the ones left out.
     */
    private static List<Memory> mostRelevantFirst(List<Memory> memories, String text) {
        Set<String> asked = TermCounts.distinct(text);
        Map<MemoryId, Long> shared = memories.stream()
                .collect(Collectors.toMap(
                        Memory::id,
                        memory -> TermCounts.distinct(memory.claim().content()).stream()
                                .filter(asked::contains)
                                .count()));
        return memories.stream()
                .sorted(Comparator.comparing((Memory memory) -> !isPinned(memory))
                        .thenComparingLong(memory -> -shared.getOrDefault(memory.id(), 0L)))
                .toList();
    }

    private static boolean isPinned(Memory memory) {
        return memory.claim().tier() == Tier.PINNED;
    }
}
