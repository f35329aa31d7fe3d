package dev.cairn.gateway.evolvmem;

import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.Scope;
import dev.cairn.search.Hit;
import dev.cairn.search.Leg;
import dev.cairn.search.SearchResult;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A search result in the format of EvolvMem, another memory server whose MCP tools Cairn also offers. */
public record EvolvMemSearchReply(int count, List<Row> results, SearchResult.@Nullable UnknownScope unknownScope) {
    public static EvolvMemSearchReply of(SearchResult result) {
        return new EvolvMemSearchReply(
                result.memories().size(),
                result.memories().stream().map(EvolvMemSearchReply::row).toList(),
                result.unknownScope());
    }

    record Row(
            MemoryId id,
            String key,
            String value,
            MemoryStatus status,
            String attribute,
            String tags,
            double score,
            String matchType,
            Instant createdAt,
            Scope scope,
            String space,
            @Nullable String author) {}

    private static Row row(Hit.OfMemory hit) {
        return new Row(
                hit.memoryId(),
                hit.key(),
                hit.text(),
                MemoryStatus.ACTIVE,
                hit.kind().attribute(),
                String.join(",", hit.tags()),
                hit.score(),
                hit.foundBy().stream()
                        .map(leg -> leg == Leg.LEXICAL ? "fts" : "vector")
                        .collect(Collectors.joining("+")),
                hit.createdAt(),
                hit.scope(),
                hit.space(),
                hit.author());
    }
}
