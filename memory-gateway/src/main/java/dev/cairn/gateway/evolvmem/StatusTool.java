package dev.cairn.gateway.evolvmem;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cairn.core.identity.Caller;
import dev.cairn.domain.requests.Arg;
import dev.cairn.domain.status.SpaceCounts;
import dev.cairn.domain.status.StatusService;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Singleton
class StatusTool implements ToolProvider {
    private final StatusService statusService;

    StatusTool(StatusService statusService) {
        this.statusService = statusService;
    }

    record Which(
            @Arg("One space; all of yours by default.") @Nullable
            String space) {}

    /** EvolvMem's fields, then the whole report. */
    record Reply(
            long activeMemories,
            long totalRecords,
            long vectorCount,
            boolean embeddingLoaded,
            int embeddingDim,
            @JsonUnwrapped StatusService.StatusReport report) {}

    @Override
    public List<Tool<?>> tools() {
        return List.of(Tool.reading(
                "memory_status",
                "How much is stored, what work waits, and whether search is fully working.",
                Which.class,
                this::read));
    }

    private Reply read(Caller caller, Which which) {
        StatusService.StatusReport report = statusService.of(caller, which.space());
        SpaceCounts counts = report.counts();
        return new Reply(
                counts.memories(),
                counts.memories() + counts.candidates() + counts.archived(),
                report.index().vectors(),
                report.index().model() != null && report.index().problem() == null,
                report.index().dimension(),
                report);
    }
}
