package dev.cairn.domain.context;

import dev.cairn.core.archive.Session;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.error.ExceptionLogFormatter;
import dev.cairn.core.identity.Caller;
import dev.cairn.domain.context.AgentConversationRepository.AgentConversation;
import dev.cairn.domain.context.AgentConversationRepository.DueFollowUp;
import dev.cairn.domain.identity.TokenService;
import dev.cairn.domain.llm.MeteredLlm;
import dev.cairn.domain.tasks.AutomaticCheckpointService;
import dev.cairn.domain.workingmemory.ArchivedSessionSummaryService;
import dev.cairn.models.llm.LlmFailure;
import dev.cairn.store.Database;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.JobRepository;
import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jboss.logging.Logger;

/**
 * Runs follow-up jobs, in which an LLM keeps notes on a captured conversation. A job refreshes working memory every few
 * turns, and saves a task checkpoint once the conversation is idle. It acts as the token that the conversation's hooks
 * last used, with the rights that the token has now.
 */
@Singleton
public class ConversationProgressHandler implements JobHandler {
    /**
     * The prefix of a follow-up job's order key, to which the conversation's id is appended. Jobs with the same order
     * key run one after another.
     */
    static final String ORDER_KEY = "follow-up:";

    private static final Logger LOG = Logger.getLogger(ConversationProgressHandler.class);

    /** How long a conversation waits for its next follow-up after the LLM could not be reached. */
    private static final Duration RETRY_AFTER = Duration.ofMinutes(15);

    /**
     * The job's result. {@code done} is false between the job's two steps (refreshing working memory, then saving a
     * checkpoint). It is also false if the LLM was unreachable, and a later job then tries again.
     */
    record FollowUpResult(boolean done) {}

    private final AgentConversationRepository conversations;
    private final TokenService tokens;
    private final SessionRepository sessions;
    private final ArchivedSessionSummaryService notes;
    private final AutomaticCheckpointService checkpoints;
    private final MeteredLlm llm;
    private final JobRepository jobs;
    private final Database database;
    private final HookSettings settings;

    ConversationProgressHandler(
            AgentConversationRepository conversations,
            TokenService tokens,
            SessionRepository sessions,
            ArchivedSessionSummaryService notes,
            AutomaticCheckpointService checkpoints,
            MeteredLlm llm,
            JobRepository jobs,
            Database database,
            HookSettings settings) {
        this.conversations = conversations;
        this.tokens = tokens;
        this.sessions = sessions;
        this.notes = notes;
        this.checkpoints = checkpoints;
        this.llm = llm;
        this.jobs = jobs;
        this.database = database;
        this.settings = settings;
    }

    /** Queues a job for each conversation that is due. Any number of replicas may do so at once. */
    public void queueDue() {
        try {
            boolean more = llm.takesBacklog();
            while (more) {
                more = database.inTransaction(this::queueNext).isPresent();
            }
        } catch (RuntimeException e) {
            if (!Database.isOutage(e)) {
                LOG.warnf("No follow-ups were queued this time: %s", ExceptionLogFormatter.trace(e));
            }
        }
    }

    private Optional<Job> queueNext() {
        return conversations
                .claim(Math.max(1, settings.refreshTurns()), settings.idle(), RETRY_AFTER)
                .map(due -> jobs.enqueue(
                        due.spaceId(),
                        due.userId(),
                        new NewJob(
                                "follow_up",
                                stage(),
                                ORDER_KEY + due.conversation().id(),
                                due)));
    }

    @Override
    public Stage stage() {
        return Stage.FOLLOWING_UP;
    }

    /** The first step refreshes working memory. For an idle conversation a second one saves the checkpoint. */
    @Override
    public Effect prepare(Job job) {
        DueFollowUp due = job.input(DueFollowUp.class);
        AgentConversation conversation = due.conversation();
        Caller caller = tokens.ofToken(conversation.tokenId()).orElse(null);
        Session session = caller == null || conversation.sessionId() == null
                ? null
                : sessions.find(caller.visibility(), conversation.sessionId()).orElse(null);
        if (caller == null || session == null || !llm.isOn(job.spaceId())) {
            return () -> {
                conversations.refreshed(conversation);
                conversations.checkpointed(conversation);
                return finish(conversation);
            };
        }
        boolean refreshed = job.result(FollowUpResult.class).isPresent();
        Optional<Runnable> write = ask(
                job,
                () -> refreshed ? checkpoint(caller, session, conversation) : refresh(caller, session, conversation));
        return () -> {
            if (write.isEmpty()) {
                return NextStep.succeed(new FollowUpResult(false));
            }
            apply(write.get(), () -> markDone(conversation, refreshed));
            return due.idle() && !refreshed ? NextStep.again(new FollowUpResult(false)) : finish(conversation);
        };
    }

    /**
     * Runs the write and records the step as done. If the write is refused, the job fails, but the step is still
     * recorded so that the LLM is not asked again. The exception is a temporary refusal ({@code UNAVAILABLE}), which
     * leaves the step to be retried.
     */
    private static void apply(Runnable write, Runnable markDone) {
        try {
            write.run();
        } catch (CairnException refusal) {
            if (refusal.kind() != CairnException.Kind.UNAVAILABLE) {
                QuarkusTransaction.requiringNew().run(markDone);
            }
            throw refusal;
        }
        markDone.run();
    }

    private void markDone(AgentConversation conversation, boolean checkpoint) {
        if (checkpoint) {
            conversations.checkpointed(conversation);
        } else {
            conversations.refreshed(conversation);
        }
    }

    private NextStep finish(AgentConversation conversation) {
        conversations.release(conversation);
        return NextStep.succeed(new FollowUpResult(true));
    }

    private Runnable refresh(Caller caller, Session session, AgentConversation conversation) {
        return conversation.refreshedThrough() < conversation.lastLine()
                ? notes.refresh(caller, session, conversation.refreshedThrough())
                : () -> {};
    }

    private Runnable checkpoint(Caller caller, Session session, AgentConversation conversation) {
        Supplier<Optional<String>> save =
                checkpoints.prepare(caller, session, conversation.taskId(), notes.excerpt(caller, session));
        return () -> save.get().ifPresent(task -> conversations.worksOn(conversation, task));
    }

    /**
     * Asks the LLM and returns the write to apply, or empty if the LLM is unreachable or refuses the request. For an
     * unusable answer, the returned write only logs the failure, so that the call is not paid for again.
     */
    private static Optional<Runnable> ask(Job job, Supplier<Runnable> question) {
        try {
            return Optional.of(question.get());
        } catch (LlmFailure failure) {
            boolean answered = failure.reason().remedy() == LlmFailure.Remedy.ASK_AGAIN
                    && failure.reason() != LlmFailure.Reason.REQUEST_REFUSED;
            return answered ? Optional.of(() -> logSkipped(job, failure.reason().code())) : Optional.empty();
        } catch (CairnException refusal) {
            return refusal.kind() == CairnException.Kind.UNAVAILABLE
                    ? Optional.empty()
                    : Optional.of(() -> logSkipped(job, refusal.code()));
        }
    }

    private static void logSkipped(Job job, String code) {
        LOG.infof("Job %s made no notes this time: %s", job.id(), code);
    }
}
