package dev.cairn.gateway.api.jobs;

import dev.cairn.domain.jobs.JobService;
import dev.cairn.domain.memories.RelatedMemoryService;
import dev.cairn.domain.requests.Arg;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.gateway.mcp.ToolSet;
import jakarta.inject.Singleton;
import java.util.List;

@Singleton
class JobTools implements ToolProvider {
    private final JobService jobService;
    private final RelatedMemoryService related;

    JobTools(JobService jobService, RelatedMemoryService related) {
        this.related = related;
        this.jobService = jobService;
    }

    record Which(@Arg("The job_id that a write returned.") String jobId) {}

    @Override
    public List<Tool<?>> tools() {
        return List.of(Tool.reading(
                        "memory_job_status",
                        "How a write that answered status \"queued\" ended. Waits a few seconds if it is still running.",
                        Which.class,
                        (caller, which) -> jobService.find(caller, which.jobId()))
                .reporting((caller, which, job) -> related.view(caller, job))
                .in(ToolSet.CORE));
    }
}
