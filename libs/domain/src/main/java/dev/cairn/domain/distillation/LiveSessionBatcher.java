package dev.cairn.domain.distillation;

import dev.cairn.domain.conversations.DistillationProgressRepository;
import dev.cairn.domain.llm.LlmCallAccount;
import dev.cairn.domain.llm.MeteredLlm;
import dev.cairn.store.archive.ConversationJobInput;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;

/**
 * Lets a running session's turns accumulate before they are distilled. One LLM call for many turns costs less, and
 * shows the model an assistant's suggestion together with the user's answer.
 */
@Singleton
public class LiveSessionBatcher {
    private static final Duration LONGEST_QUIET = Duration.ofMinutes(5);

    /** Distilling starts once this many turns are pending. In a coding session they fill about one prompt. */
    private static final int BATCH_TURNS = 40;

    private final DistillationProgressRepository marks;
    private final MeteredLlm llm;

    LiveSessionBatcher(DistillationProgressRepository marks, MeteredLlm llm) {
        this.marks = marks;
        this.llm = llm;
    }

    /**
     * Marks the job's new turns as pending, to be distilled when enough have accumulated or the session has been idle.
     * If one of the user's {@code prompts} asks to forget something, they are distilled at once. Does nothing without
     * an LLM. Call this in the transaction that accepts the job.
     */
    public void gather(Job job, List<String> prompts, Duration idle) {
        if (!llm.isOn(LlmCallAccount.of(job).asOwnWork())) {
            return;
        }
        ConversationJobInput turns = job.input(ConversationJobInput.class);
        Duration quiet = idle.compareTo(LONGEST_QUIET) < 0 ? idle : LONGEST_QUIET;
        marks.markPending(
                turns.session(), turns.lastLine() - turns.added() + 1, turns.lastLine(), job.userId(), job.id(), quiet);
        marks.makeDueIfLong(
                turns.session(), prompts.stream().anyMatch(UnwantedClaimDetector::asksToForget) ? 1 : BATCH_TURNS);
    }

    /** Distils the collected turns now, however few they are. */
    public void flush(long sessionId) {
        marks.makeDueIfLong(sessionId, 1);
    }
}
