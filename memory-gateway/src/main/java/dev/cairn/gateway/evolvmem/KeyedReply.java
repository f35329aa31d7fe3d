package dev.cairn.gateway.evolvmem;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.domain.memories.WriteResult;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobStatus;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A direct write's result in EvolvMem's shape. A memory keeps its id for life, so all the ids are one. */
public record KeyedReply(
        String status,
        UUID jobId,
        WriteResult.@Nullable Outcome outcome,
        @Nullable MemoryId memoryId,
        @Nullable MemoryId id,
        @Nullable MemoryId newId,
        @Nullable MemoryId oldId,
        @Nullable Long reviewId,
        @Nullable String reason) {

    /** {@code replacing} is for memory_replace, which calls even a first version replaced. */
    public static KeyedReply of(Job job, boolean replacing) {
        return result(job)
                .map(result -> of(job, result, replacing))
                .orElseGet(() -> new KeyedReply("queued", job.id(), null, null, null, null, null, null, null));
    }

    /** Empty while the job runs. A failed job and a refusal by the gate are the tool's errors. */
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

    private static KeyedReply of(Job job, WriteResult result, boolean replacing) {
        String status = switch (result.outcome()) {
            case ADDED -> replacing ? "replaced" : "added";
            case UPDATED -> "replaced";
            case UNCHANGED -> replacing ? "replaced" : "skipped";
            case QUEUED_FOR_REVIEW, REJECTED -> result.outcome().label();
        };
        MemoryId id = result.memoryId();
        return new KeyedReply(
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
