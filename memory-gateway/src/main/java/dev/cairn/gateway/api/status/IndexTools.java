package dev.cairn.gateway.api.status;

import dev.cairn.domain.requests.Arg;
import dev.cairn.domain.status.IndexHealth;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.gateway.mcp.ToolSet;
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
    private final IndexHealth health;

    IndexTools(ConsistencyCheck consistency, IndexHealth health) {
        this.consistency = consistency;
        this.health = health;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.reading(
                        "memory_consistency_check",
                        "Compare the search index with the stored memories and conversations.",
                        Where.class,
                        (caller, where) -> consistency.of(caller.visibility(where.space()))),
                Tool.reading(
                                "context_status",
                                "How many memories there are, and whether their vectors are up to date.",
                                Where.class,
                                (caller, where) -> health.of(caller.visibility(where.space())))
                        .in(ToolSet.ALL));
    }
}
