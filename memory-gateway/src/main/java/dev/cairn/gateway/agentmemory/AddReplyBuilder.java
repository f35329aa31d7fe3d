package dev.cairn.gateway.agentmemory;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.review.Review;
import dev.cairn.domain.distillation.AgentDistillationService;
import dev.cairn.domain.distillation.ClaimProblem;
import dev.cairn.domain.distillation.DistilResult;
import dev.cairn.domain.distillation.DistilledMemories;
import dev.cairn.domain.distillation.ReconcileReport;
import dev.cairn.domain.memories.RelatedMemoryService;
import dev.cairn.domain.memories.WriteResult;
import dev.cairn.domain.memories.WriteResult.Outcome;
import dev.cairn.domain.requests.EmbeddedJsonReader;
import dev.cairn.domain.review.ReviewService;
import dev.cairn.gateway.evolvmem.EvolvMemWriteReply;
import dev.cairn.store.archive.ConversationJobInput;
import dev.cairn.store.archive.ConversationJobInput.Distillation;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Builds the reply of the {@code memory_add} tool from its job. Cairn offers the tools of two other memory servers,
 * agent-memory and EvolvMem. The reply has agent-memory's format, or EvolvMem's if the call used the argument
 * {@code value}.
 */
@Singleton
public class AddReplyBuilder {
    private static final int PREVIEW_CHARS = 80;
    private static final String FORGET_NOTE =
            "What the user asked to forget is hidden. They erase it with `cairn forget --pending`.";
    private static final String SCOPE_REMINDER =
            "No scope was given, so this went to global. Use repo:<name> for what concerns one repository.";

    private final ReviewService reviews;
    private final RelatedMemoryService related;

    AddReplyBuilder(ReviewService reviews, RelatedMemoryService related) {
        this.related = related;
        this.reviews = reviews;
    }

    /** Counts what happened to the proposed memories, in agent-memory's format. Every key is sent, even when null. */
    @JsonInclude(JsonInclude.Include.ALWAYS)
    public record Tally(
            int distilled,
            Map<String, String> normalizedIds,
            int queuedInvalid,
            int droppedRedacted,
            Map<String, Integer> dropped,
            List<Refused> gateRejected,
            List<String> gateQueued,
            Map<String, Integer> reconcile,
            List<Pending> pendingReview,
            List<Hidden> forgotten) {}

    /**
     * A user's request to forget something. The text that it matches is hidden until a person confirms or declines it.
     */
    public record Hidden(long requestId, String status, String note) {}

    public record Pending(
            String id,
            String contentPreview,
            @Nullable String reason,
            @Nullable Long reviewId) {}

    public record Refused(String id, String reason) {}

    public record Reply(
            String mode,
            String status,
            UUID jobId,
            @Nullable Outcome outcome,
            @Nullable MemoryId memoryId,
            @JsonUnwrapped ConversationJobInput.@Nullable Result conversation,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String archivePath,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String warning,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String scopeReminder,

            @JsonUnwrapped Tally tally) {}

    /** The reply to writing one memory, in either server's format, with the memories that it ended or resembles. */
    private record Direct(
            @JsonUnwrapped Object reply, @JsonUnwrapped RelatedMemoryService.@Nullable EndedAndRelated around) {}

    Object of(Caller caller, AddTools.Add add, Job job) {
        if (EmbeddedJsonReader.isGiven(add.conversationJson())) {
            return conversation(caller, add.sourceOrDefault(), reminder(add), job);
        }
        if (EmbeddedJsonReader.isGiven(add.distilledJson())) {
            return distilled(caller, add, job);
        }
        return new Direct(
                add.value() != null ? EvolvMemWriteReply.of(job, false) : direct(caller, add, job),
                related.of(caller, job));
    }

    private Reply direct(Caller caller, AddTools.Add add, Job job) {
        Optional<WriteResult> result = EvolvMemWriteReply.result(job);
        Outcome outcome = result.map(WriteResult::outcome).orElse(null);
        return new Reply(
                "direct",
                outcome == null ? "queued" : outcome == Outcome.QUEUED_FOR_REVIEW ? outcome.label() : "ok",
                job.id(),
                outcome,
                result.map(WriteResult::memoryId).orElse(null),
                null,
                null,
                null,
                reminder(add),
                tally(caller, result.map(AddReplyBuilder::report).orElse(ReconcileReport.EMPTY), Optional.empty()));
    }

    /** Builds the reply for a conversation, which is archived by now but may not have been distilled yet. */
    public Reply conversation(Caller caller, String source, @Nullable String scopeReminder, Job job) {
        EvolvMemWriteReply.requireNotFailed(job);
        DistilResult result = DistilResult.of(job);
        boolean ended = job.status().isFinished();
        boolean distilled = result.distillation() == Distillation.DONE;
        return new Reply(
                "distill",
                !ended ? "queued" : distilled ? "ok" : "archived_only",
                job.id(),
                null,
                null,
                job.result(ConversationJobInput.Result.class).orElse(null),
                result.sessionId() == null ? null : source + "/" + result.sessionId(),
                ended && !distilled ? notDistilled(result) : null,
                scopeReminder,
                tally(caller, result.reportSoFar(), Optional.empty()));
    }

    private Reply distilled(Caller caller, AddTools.Add add, Job job) {
        EvolvMemWriteReply.requireNotFailed(job);
        return new Reply(
                "distilled",
                job.status().isFinished() ? "ok" : "queued",
                job.id(),
                null,
                null,
                null,
                null,
                null,
                reminder(add),
                tally(
                        caller,
                        DistilResult.of(job).reportSoFar(),
                        Optional.of(AgentDistillationService.read(add.distilledJson()))));
    }

    private static String notDistilled(DistilResult result) {
        return result.distillation() == Distillation.DEFERRED
                ? "The turns are archived and searchable, and will be distilled later."
                        + (result.reason() == null ? "" : " " + result.reason().detail())
                : "The turns are archived and searchable, and no LLM distilled them. Save what matters with memory_add.";
    }

    /**
     * Builds the counts for the reply. A refused memory is named by its key in {@code proposed}, the memories that this
     * call sent, or else by its position. The job cannot supply the key, because jobs store no text.
     */
    private Tally tally(Caller caller, ReconcileReport report, Optional<DistilledMemories> proposed) {
        Map<Review, Memory> waiting = reviews.pending(caller, report.reviewIds());
        return new Tally(
                report.distilled(),
                proposed.map(DistilledMemories::normalizedIds).orElse(Map.of()),
                report.queuedInvalid(),
                report.dropped().getOrDefault(ClaimProblem.REDACTED.label(), 0),
                report.dropped(),
                report.gateRejected().stream()
                        .map(rejected -> refused(rejected, proposed))
                        .toList(),
                report.gateQueued().stream()
                        .flatMap(id -> waiting.values().stream()
                                .filter(memory -> memory.id().equals(id))
                                .limit(1))
                        .map(Memory::key)
                        .toList(),
                report.reconcile(),
                waiting.entrySet().stream()
                        .map(item -> new Pending(
                                item.getValue().key(),
                                preview(item.getValue()),
                                item.getKey().doubt().reason(),
                                item.getKey().id()))
                        .toList(),
                report.forgetRequestIds().stream()
                        .map(id -> new Hidden(id, "needs_confirmation", FORGET_NOTE))
                        .toList());
    }

    private static Refused refused(ReconcileReport.Rejected rejected, Optional<DistilledMemories> proposed) {
        String id = proposed.filter(all -> rejected.position() <= all.size())
                .flatMap(all -> all.keyAt(rejected.position()))
                .orElse("claim-" + rejected.position());
        return new Refused(id, rejected.reason());
    }

    private static ReconcileReport report(WriteResult result) {
        ReconcileReport report =
                ReconcileReport.EMPTY.plus(ReconcileReport.reconciled(result)).plus(ReconcileReport.proposed(1));
        return result.outcome() == Outcome.QUEUED_FOR_REVIEW
                ? report.plus(ReconcileReport.stopped(1, result, false))
                : report;
    }

    private static String preview(Memory memory) {
        int[] start = memory.claim().content().codePoints().limit(PREVIEW_CHARS).toArray();
        return new String(start, 0, start.length);
    }

    private static @Nullable String reminder(AddTools.Add add) {
        return add.scope() == null ? SCOPE_REMINDER : null;
    }
}
