package dev.cairn.domain.jobs;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobStatus;
import dev.cairn.store.jobs.Stage;
import java.time.Instant;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A job as its caller sees it. */
@JsonInclude(JsonInclude.Include.ALWAYS)
public record JobView(
        UUID jobId,
        String kind,
        JobStatus status,
        Stage stage,
        @Schema(implementation = Object.class) @Nullable JsonNode result,
        Job.@Nullable Cause error,
        int attempts,
        Instant createdAt,
        @Nullable Instant finishedAt,
        String traceId,

        @JsonInclude(JsonInclude.Include.NON_NULL) @Schema(implementation = Object.class) @Nullable
        JsonNode redacted) {

    public static JobView of(Job job) {
        return new JobView(
                job.id(),
                job.kind(),
                job.status(),
                job.stage(),
                job.result(),
                job.error(),
                job.attempts(),
                job.createdAt(),
                job.finishedAt(),
                job.trace().toString(),
                RedactionReport.of(job));
    }

    public JobView withResult(JsonNode other) {
        return new JobView(
                jobId, kind, status, stage, other, error, attempts, createdAt, finishedAt, traceId, redacted);
    }
}
