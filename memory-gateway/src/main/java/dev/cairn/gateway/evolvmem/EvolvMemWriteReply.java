package dev.cairn.gateway.evolvmem;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.domain.memories.WriteResult;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobStatus;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A write's result in the format of EvolvMem, another memory server whose MCP tools Cairn also offers. The memory id
 * fields that are set all hold the same id, because in Cairn a memory keeps its id across versions.
 */
public record EvolvMemWriteReply(
        String status,
        UUID jobId,
        WriteResult.@Nullable Outcome outcome,
        @Nullable MemoryId memoryId,
        @Nullable MemoryId id,
        @Nullable MemoryId newId,
        @Nullable MemoryId oldId,
        @Nullable Long reviewId,
        @Nullable String reason) {

    /**
     * Builds the reply from the job. The tool {@code memory_replace} sets {@code replacing}, which reports the status
     * "replaced" even if the memory is new or unchanged.
     */
    public static EvolvMemWriteReply of(Job job, boolean replacing) {
        return result(job)
                .map(result -> of(job, result, replacing))
                .orElseGet(() -> new EvolvMemWriteReply("queued", job.id(), null, null, null, null, null, null, null));
    }

    /** Returns the write's result, or empty while the job runs. Throws if the job failed or the memory was rejected. */
    public static Optional<WriteResult> result(Job job) {
        requireNotFailed(job);
        Optional<WriteResult> result = job.result(WriteResult.class);
        if (result.isPresent() && result.get().outcome() == WriteResult.Outcome.REJECTED) {
            throw CairnException.invalid(
                    "rejected",
                    "The gate refused this (" + result.get().code() + "). "
                            + result.get().reason() + " Reword it, or set force_review to ask a person. Job " + job.id()
                            + ".");
        }
        return result;
    }

    public static void requireNotFailed(Job job) {
        if (job.status() == JobStatus.FAILED && job.error() != null) {
            throw CairnException.unavailable(
                    job.error().code(),
                    job.error().detail() + " The input is stored; job " + job.id() + " can be retried.");
        }
    }

    private static EvolvMemWriteReply of(Job job, WriteResult result, boolean replacing) {
        String status = switch (result.outcome()) {
            case ADDED -> replacing ? "replaced" : "added";
            case UPDATED -> "replaced";
            case UNCHANGED -> replacing ? "replaced" : "skipped";
            case QUEUED_FOR_REVIEW, REJECTED -> result.outcome().label();
        };
        MemoryId id = result.memoryId();
        return new EvolvMemWriteReply(
                status,
                job.id(),
                result.outcome(),
                id,
                id,
                status.equals("replaced") ? id : null,
                result.outcome() == WriteResult.Outcome.UPDATED ? id : null,
                result.reviewId(),
                result.outcome() == WriteResult.Outcome.UNCHANGED ? "The memory says this already." : result.reason());
    }
}
