package dev.cairn.search;

import dev.cairn.core.scope.Scope;
import dev.cairn.search.rank.LegUse;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a search found.
 *
 * @param hits in rank order
 * @param inBlock how many of the leading hits the block holds
 * @param unknownScope set when nothing has ever been written to the scope that was searched
 */
public record SearchResult(
        String block,
        List<Hit> hits,
        int inBlock,
        Channels channels,
        @Nullable UnknownScope unknownScope) {
    /** Says whether keyword search, vector search and the reranker ran. */
    public record Channels(LegUse lexical, LegUse dense, LegUse reranker) {}

    /** The scopes whose names are most like the one that was asked for, which is often misspelt. */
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
