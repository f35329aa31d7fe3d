package dev.cairn.gateway.jobs;

import dev.cairn.gateway.mcp.Arg;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.gateway.mcp.ToolSet;
import jakarta.inject.Singleton;
import java.util.List;

@Singleton
class JobTools implements ToolProvider {
    private final JobDesk desk;

    JobTools(JobDesk desk) {
        this.desk = desk;
    }

    record Which(@Arg("The job_id that a write returned.") String jobId) {}

    @Override
    public List<Tool<?>> tools() {
        return List.of(Tool.reading(
                        "memory_job_status",
                        "How a write that answered status \"queued\" ended. Waits a few seconds if it is still running.",
                        Which.class,
                        (caller, which) -> desk.find(caller, which.jobId()))
                .in(ToolSet.CORE));
    }
}
