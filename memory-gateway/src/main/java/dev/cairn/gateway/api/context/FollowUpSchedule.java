package dev.cairn.gateway.api.context;

import dev.cairn.core.archive.Session;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.error.Failures;
import dev.cairn.core.identity.Caller;
import dev.cairn.domain.context.AgentConversationRepository;
import dev.cairn.domain.context.AgentConversationRepository.Claimed;
import dev.cairn.domain.context.AgentConversationRepository.Conversation;
import dev.cairn.domain.context.HookSettings;
import dev.cairn.domain.identity.CallerRepository;
import dev.cairn.domain.llm.MeteredLlm;
import dev.cairn.domain.tasks.AutomaticCheckpoints;
import dev.cairn.domain.workingmemory.ArchiveNotes;
import dev.cairn.models.llm.LlmFailure;
import dev.cairn.store.Database;
import dev.cairn.store.archive.SessionRepository;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jboss.logging.Logger;

/**
 * What an LLM does for a captured conversation: it refreshes working memory every few turns, and saves a checkpoint
 * once the conversation is idle. It acts with the rights that the conversation's token has now.
 */
@Singleton
class FollowUpSchedule {
    private static final Logger LOG = Logger.getLogger(FollowUpSchedule.class);

    /** Outlasts two calls to the LLM. After a failure the lease is left to run out, which spaces the attempts. */
    private static final Duration LEASE = Duration.ofMinutes(15);

    private final AgentConversationRepository conversations;
    private final CallerRepository callers;
    private final SessionRepository sessions;
    private final ArchiveNotes work;
    private final AutomaticCheckpoints automaticCheckpoints;
    private final MeteredLlm llm;
    private final Database database;
    private final HookSettings settings;

    FollowUpSchedule(
            AgentConversationRepository conversations,
            CallerRepository callers,
            SessionRepository sessions,
            ArchiveNotes work,
            AutomaticCheckpoints automaticCheckpoints,
            MeteredLlm llm,
            Database database,
            HookSettings settings) {
        this.conversations = conversations;
        this.callers = callers;
        this.sessions = sessions;
        this.work = work;
        this.automaticCheckpoints = automaticCheckpoints;
        this.llm = llm;
        this.database = database;
        this.settings = settings;
    }

    @Scheduled(every = "1s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void run() {
        try {
            while (llm.takesBacklog()) {
                Optional<Claimed> claimed =
                        conversations.claim(Math.max(1, settings.refreshTurns()), settings.idle(), LEASE);
                if (claimed.isEmpty()) {
                    return;
                }
                attend(claimed.get());
            }
        } catch (RuntimeException e) {
            if (!Database.isOutage(e)) {
                LOG.warnf("A conversation was not followed up this time: %s", Failures.trace(e));
            }
        }
    }

    private void attend(Claimed claimed) {
        Conversation conversation = claimed.conversation();
        Caller caller = callers.ofToken(conversation.tokenId()).orElse(null);
        Session session = caller == null || conversation.sessionId() == null
                ? null
                : sessions.find(caller.visibility(), conversation.sessionId()).orElse(null);
        if (caller == null || session == null || !llm.isOn(session.scopeRef().spaceId())) {
            conversations.refreshed(conversation);
            conversations.checkpointed(conversation);
            conversations.release(conversation);
            return;
        }
        boolean settled = perform(
                claimed,
                session,
                () -> conversation.refreshedThrough() < conversation.lastLine()
                        ? work.refresh(caller, session, conversation.refreshedThrough())
                        : () -> {},
                () -> conversations.refreshed(conversation));
        if (claimed.idle()) {
            settled &= perform(
                    claimed,
                    session,
                    () -> checkpoint(caller, session, conversation),
                    () -> conversations.checkpointed(conversation));
        }
        if (settled) {
            conversations.release(conversation);
        }
    }

    private Runnable checkpoint(Caller caller, Session session, Conversation conversation) {
        Supplier<Optional<String>> save =
                automaticCheckpoints.prepare(caller, session, conversation.taskId(), work.excerpt(caller, session));
        return () -> save.get().ifPresent(task -> conversations.worksOn(conversation, task));
    }

    /** Returns false if the LLM is out of reach for now. An answer that cannot be used is not paid for twice. */
    private boolean perform(Claimed claimed, Session session, Supplier<Runnable> duty, Runnable markDone) {
        try {
            Runnable effect = duty.get();
            return database.inTransaction(() -> {
                // After an erasure the duty stays open, and is done again from what is left.
                if (conversations.erasures(session.scopeRef().spaceId()) == claimed.erasures()) {
                    effect.run();
                    markDone.run();
                }
                return true;
            });
        } catch (LlmFailure failure) {
            boolean answered = failure.reason() == LlmFailure.Reason.REPLY_UNUSABLE
                    || failure.reason() == LlmFailure.Reason.REPLY_CUT_OFF;
            return answered && giveUp(session, failure.reason().code(), markDone);
        } catch (CairnException refusal) {
            return refusal.kind() != CairnException.Kind.UNAVAILABLE && giveUp(session, refusal.code(), markDone);
        }
    }

    private static boolean giveUp(Session session, String code, Runnable markDone) {
        LOG.infof("No notes were made of session %d this time: %s", session.id(), code);
        markDone.run();
        return true;
    }
}
