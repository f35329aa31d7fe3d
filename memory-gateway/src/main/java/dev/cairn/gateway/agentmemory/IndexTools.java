package dev.cairn.gateway.agentmemory;

import dev.cairn.domain.requests.Arg;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.search.index.ConsistencyCheck;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Singleton
class IndexTools implements ToolProvider {
    record Where(
            @Arg("One space. Default: all of yours.") @Nullable
            String space) {}

    private final ConsistencyCheck consistency;

    IndexTools(ConsistencyCheck consistency) {
        this.consistency = consistency;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(Tool.reading(
                "memory_consistency_check",
                "Compare the search index with the stored memories and conversations.",
                Where.class,
                (caller, where) -> consistency.of(caller.visibility(where.space()))));
    }
}
