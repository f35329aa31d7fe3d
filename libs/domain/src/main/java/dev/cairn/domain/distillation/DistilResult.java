package dev.cairn.domain.distillation;

import dev.cairn.store.archive.ConversationJobInput.Distillation;
import dev.cairn.store.jobs.Job;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The result of a distillation job: the counts from archiving the conversation, and a report on the memories made from
 * it. Fields that do not apply, or are not known yet, are null.
 *
 * @param reason why the distillation did not finish
 */
public record DistilResult(
        @Nullable String sessionId,
        @Nullable Integer added,
        @Nullable Integer skipped,
        @Nullable List<String> conflicts,
        @Nullable Distillation distillation,
        Job.@Nullable Cause reason,
        @Nullable Long llmTokens,
        @Nullable ReconcileReport report) {

    /** Reads the result that the job has stored so far. */
    public static DistilResult of(Job job) {
        return job.result(DistilResult.class).orElse(new DistilResult(null, null, null, null, null, null, null, null));
    }

    public ReconcileReport reportSoFar() {
        return Objects.requireNonNullElse(report, ReconcileReport.EMPTY);
    }

    public DistilResult plus(ReconcileReport more) {
        return new DistilResult(
                sessionId,
                added,
                skipped,
                conflicts,
                distillation,
                reason,
                llmTokens,
                reportSoFar().plus(more));
    }

    public DistilResult ended(Distillation how, Job.@Nullable Cause why, long tokens) {
        return new DistilResult(sessionId, added, skipped, conflicts, how, why, tokens, reportSoFar());
    }
}
