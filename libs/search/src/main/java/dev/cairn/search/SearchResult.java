package dev.cairn.search;

import dev.cairn.core.scope.Scope;
import dev.cairn.search.rank.LegUse;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of a search.
 *
 * @param block the leading hits, formatted as text for an agent
 * @param hits all hits, the best first
 * @param inBlock the number of hits that fit into the block
 * @param unknownScope set if nothing has ever been written to the scope that was searched
 */
public record SearchResult(
        String block,
        List<Hit> hits,
        int inBlock,
        Channels channels,
        @Nullable UnknownScope unknownScope) {
    /** Says whether keyword search, vector search and the reranker ran. */
    public record Channels(LegUse lexical, LegUse dense, LegUse reranker) {}

    /**
     * Reports that the searched scope does not exist. {@code nearest} lists scopes with similar names, since the name
     * is often misspelt.
     */
    public record UnknownScope(String message, List<Scope> nearest) {}

    public List<Hit.OfTurn> turns() {
        return only(Hit.OfTurn.class, hits);
    }

    public List<Hit.OfMemory> memories() {
        return only(Hit.OfMemory.class, hits);
    }

    public List<Hit.OfTurn> turnsInBlock() {
        return only(Hit.OfTurn.class, hits.subList(0, inBlock));
    }

    public List<Hit.OfMemory> memoriesInBlock() {
        return only(Hit.OfMemory.class, hits.subList(0, inBlock));
    }

    public static <T extends Hit> List<T> only(Class<T> type, List<Hit> hits) {
        return hits.stream().filter(type::isInstance).map(type::cast).toList();
    }
}
