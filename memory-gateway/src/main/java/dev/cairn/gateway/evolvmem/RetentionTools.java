package dev.cairn.gateway.evolvmem;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.domain.conversations.RetentionService;
import dev.cairn.domain.conversations.TurnPurgeResult;
import dev.cairn.domain.jobs.JobView;
import dev.cairn.domain.requests.Arg;
import dev.cairn.domain.tasks.ProjectNameResolver;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.gateway.mcp.ToolSet;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobStatus;
import jakarta.inject.Singleton;
import jakarta.validation.constraints.NotBlank;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Singleton
class RetentionTools implements ToolProvider {
    record Sweep(
            @Arg("The space to sweep, if not the token's default.") @Nullable
            String space) {}

    record ProjectPurge(
            @Arg("The project's name, alias or scope.") @NotBlank
            String project,

            @Arg("The space that holds it, if not the token's default.") @Nullable
            String space) {}

    private final RetentionService retention;
    private final ProjectNameResolver projects;

    RetentionTools(RetentionService retention, ProjectNameResolver projects) {
        this.retention = retention;
        this.projects = projects;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.destructive(
                                "context_sweep",
                                "Purge the conversations that have outlived the space's retention. Memories stay.",
                                Sweep.class,
                                (caller, sweep) -> retention.sweep(caller, sweep.space()))
                        .reporting(RetentionTools::report)
                        .in(ToolSet.ALL),
                Tool.destructive(
                                "context_archive_project",
                                "Purge all of a project's conversations for good, when the user asks for that."
                                        + " Memories stay.",
                                ProjectPurge.class,
                                this::purge)
                        .reporting(RetentionTools::report)
                        .in(ToolSet.ALL));
    }

    private Job purge(Caller caller, ProjectPurge request) {
        Visibility within = Visibility.of(caller.administered(request.space()));
        return retention.purge(caller, request.space(), projects.scopeOf(within, request.project()));
    }

    private static Object report(Caller caller, Record arguments, Job job) {
        if (job.status() == JobStatus.FAILED) {
            return JobView.of(job);
        }
        return ((ObjectNode) Json.tree(job.result(TurnPurgeResult.class).orElse(TurnPurgeResult.NONE)))
                .put("status", job.status() == JobStatus.SUCCEEDED ? "ok" : "queued")
                .put("job_id", job.id().toString());
    }
}
