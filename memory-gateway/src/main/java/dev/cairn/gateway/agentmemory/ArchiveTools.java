package dev.cairn.gateway.agentmemory;

import dev.cairn.domain.conversations.ArchiveSearchService;
import dev.cairn.domain.conversations.ArchiveSearchService.ArchiveQuery;
import dev.cairn.domain.conversations.ArchivedTurnReader;
import dev.cairn.domain.conversations.ArchivedTurnReader.LineRange;
import dev.cairn.domain.conversations.ArchivedTurnReader.Lines;
import dev.cairn.domain.requests.Arg;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.gateway.mcp.ToolSet;
import dev.cairn.search.index.IndexConsistencyCheck;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Singleton
class ArchiveTools implements ToolProvider {
    record Where(
            @Arg("One space. Default: all of yours.") @Nullable
            String space) {}

    private final ArchiveSearchService search;
    private final ArchivedTurnReader lines;
    private final IndexConsistencyCheck consistency;

    ArchiveTools(ArchiveSearchService search, ArchivedTurnReader lines, IndexConsistencyCheck consistency) {
        this.consistency = consistency;
        this.search = search;
        this.lines = lines;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.reading(
                        "memory_archive_search",
                        "Find the exact words of earlier conversations, when a memory is too vague or missing.",
                        ArchiveQuery.class,
                        (caller, query) -> search.search(caller, query.space(), query)),
                Tool.reading(
                                "memory_archive_read",
                                "Read an earlier conversation, or the lines around a hit.",
                                LineRange.class,
                                (caller, range) -> lines.read(caller, range.space(), range, false)
                                        .orElse(Lines.NOT_FOUND))
                        .in(ToolSet.CORE),
                Tool.reading(
                        "memory_consistency_check",
                        "Compare the search index with the stored memories and conversations.",
                        Where.class,
                        (caller, where) -> consistency.of(caller.visibility(where.space()))));
    }
}
