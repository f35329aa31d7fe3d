package dev.cairn.domain.distillation;

import dev.cairn.domain.conversations.DistillationProgressRepository;
import dev.cairn.domain.llm.LlmAccount;
import dev.cairn.domain.llm.MeteredLlm;
import dev.cairn.store.archive.ConversationJob;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;

/**
 * Collects the turns of a live session before distilling them. One call for many turns costs less, and sees a proposal
 * together with its answer.
 */
@Singleton
public class LiveSessionBatcher {
    private static final Duration LONGEST_QUIET = Duration.ofMinutes(5);

    /** This many turns fill about one window in a coding session. */
    private static final int BATCH_TURNS = 40;

    private final DistillationProgressRepository marks;
    private final MeteredLlm llm;

    LiveSessionBatcher(DistillationProgressRepository marks, MeteredLlm llm) {
        this.marks = marks;
        this.llm = llm;
    }

    /**
     * Keeps the job's new turns until a batch is full or the session has gone quiet. A request to forget does not wait.
     * Call this in the transaction that accepts the job.
     */
    public void gather(Job job, List<String> prompts, Duration idle) {
        if (!llm.isOn(LlmAccount.of(job).asOwnWork())) {
            return;
        }
        ConversationJob turns = job.input(ConversationJob.class);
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
