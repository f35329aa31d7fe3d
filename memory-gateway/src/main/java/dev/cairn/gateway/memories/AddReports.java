package dev.cairn.gateway.memories;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.gateway.mcp.ToolArguments;
import dev.cairn.memory.intake.WriteResult;
import dev.cairn.memory.intake.WriteResult.Outcome;
import dev.cairn.store.archive.ConversationJob;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Words memory_add's job as agent-memory's report, or in EvolvMem's shape for a call with {@code value}. */
@Singleton
class AddReports {
    private static final int PREVIEW_CHARS = 80;
    private static final String SCOPE_REMINDER =
            "No scope was given, so this went to global. Use repo:<name> for what concerns one repository.";

    private final MemoryRepository memories;

    AddReports(MemoryRepository memories) {
        this.memories = memories;
    }

    /** What the gate and reconcile made of the call. Its keys are always present. */
    @JsonInclude(JsonInclude.Include.ALWAYS)
    record Tally(
            int distilled,
            Map<String, String> normalizedIds,
            int queuedInvalid,
            int droppedRedacted,
            List<Object> gateRejected,
            List<String> gateQueued,
            Map<String, Long> reconcile,
            List<Pending> pendingReview,
            List<Object> forgotten) {}

    record Pending(
            String id,
            String contentPreview,
            @Nullable String reason,
            @Nullable Long reviewId) {}

    record Report(
            String mode,
            String status,
            UUID jobId,
            @Nullable Outcome outcome,
            @Nullable MemoryId memoryId,
            @JsonUnwrapped ConversationJob.@Nullable Result conversation,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String archivePath,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String warning,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String scopeReminder,

            @JsonUnwrapped Tally tally) {}

    Object of(Caller caller, AddTool.Add add, Job job) {
        if (ToolArguments.isGiven(add.conversationJson())) {
            return conversation(caller, add, job);
        }
        return add.value() != null ? KeyedReply.of(job, false) : direct(caller, add, job);
    }

    private Report direct(Caller caller, AddTool.Add add, Job job) {
        Optional<WriteResult> result = KeyedReply.result(job);
        Outcome outcome = result.map(WriteResult::outcome).orElse(null);
        return new Report(
                "direct",
                outcome == null ? "queued" : outcome == Outcome.QUEUED_FOR_REVIEW ? outcome.label() : "ok",
                job.id(),
                outcome,
                result.map(WriteResult::memoryId).orElse(null),
                null,
                null,
                null,
                reminder(add),
                tally(caller, result.stream().toList()));
    }

    private Report conversation(Caller caller, AddTool.Add add, Job job) {
        KeyedReply.requireNotFailed(job);
        ConversationJob.Result result = job.result(ConversationJob.Result.class).orElse(null);
        boolean distilled = result != null && result.distillation() == ConversationJob.Distillation.DONE;
        boolean ended = job.status().isFinished();
        return new Report(
                "distill",
                !ended ? "queued" : distilled ? "ok" : "archived_only",
                job.id(),
                null,
                null,
                result,
                result == null ? null : add.sourceOrDefault() + "/" + result.sessionId(),
                ended && !distilled
                        ? "The turns are archived and searchable, and no LLM distilled them. memory_distill_prompt lets you do it."
                        : null,
                reminder(add),
                tally(caller, List.of()));
    }

    private Tally tally(Caller caller, List<WriteResult> results) {
        List<Pending> pending = results.stream()
                .filter(result -> result.reviewId() != null)
                .flatMap(result -> Optional.ofNullable(result.memoryId())
                        .flatMap(id -> memories.find(caller.visibility(), id))
                        .map(memory -> new Pending(memory.key(), preview(memory), result.reason(), result.reviewId()))
                        .stream())
                .toList();
        long queued = count(results, Outcome.QUEUED_FOR_REVIEW);
        return new Tally(
                results.size(),
                Map.of(),
                0,
                0,
                List.of(),
                queued == 0 ? List.of() : pending.stream().map(Pending::id).toList(),
                Map.of(
                        "add", count(results, Outcome.ADDED),
                        "update", count(results, Outcome.UPDATED),
                        "delete", 0L,
                        "noop", count(results, Outcome.UNCHANGED),
                        "queued", queued),
                pending,
                List.of());
    }

    private static long count(List<WriteResult> results, Outcome outcome) {
        return results.stream().filter(result -> result.outcome() == outcome).count();
    }

    private static String preview(Memory memory) {
        int[] start = memory.claim().content().codePoints().limit(PREVIEW_CHARS).toArray();
        return new String(start, 0, start.length);
    }

    private static @Nullable String reminder(AddTool.Add add) {
        return add.scope() == null ? SCOPE_REMINDER : null;
    }
}
