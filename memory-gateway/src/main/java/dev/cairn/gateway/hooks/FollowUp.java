package dev.cairn.gateway.hooks;

import dev.cairn.core.archive.Session;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.error.Failures;
import dev.cairn.core.identity.Caller;
import dev.cairn.gateway.tasks.Autosaves;
import dev.cairn.gateway.work.ArchivedWork;
import dev.cairn.memory.llm.MeteredLlm;
import dev.cairn.models.llm.LlmFailure;
import dev.cairn.store.Database;
import dev.cairn.store.archive.Sessions;
import dev.cairn.store.hooks.AgentConversations;
import dev.cairn.store.hooks.AgentConversations.Claimed;
import dev.cairn.store.hooks.AgentConversations.Conversation;
import dev.cairn.store.identity.Callers;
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
class FollowUp {
    private static final Logger LOG = Logger.getLogger(FollowUp.class);

    /** Outlasts two calls to the LLM. After a failure the lease is left to run out, which spaces the attempts. */
    private static final Duration LEASE = Duration.ofMinutes(15);

    private final AgentConversations conversations;
    private final Callers callers;
    private final Sessions sessions;
    private final ArchivedWork work;
    private final Autosaves autosaves;
    private final MeteredLlm llm;
    private final Database database;
    private final HookSettings settings;

    FollowUp(
            AgentConversations conversations,
            Callers callers,
            Sessions sessions,
            ArchivedWork work,
            Autosaves autosaves,
            MeteredLlm llm,
            Database database,
            HookSettings settings) {
        this.conversations = conversations;
        this.callers = callers;
        this.sessions = sessions;
        this.work = work;
        this.autosaves = autosaves;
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
        if (caller == null || session == null || !llm.isOn(session.shelf().spaceId())) {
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
                autosaves.prepare(caller, session, conversation.taskId(), work.excerpt(caller, session));
        return () -> save.get().ifPresent(task -> conversations.worksOn(conversation, task));
    }

    /** Returns false if the LLM is out of reach for now. An answer that cannot be used is not paid for twice. */
    private boolean perform(Claimed claimed, Session session, Supplier<Runnable> duty, Runnable markDone) {
        try {
            Runnable effect = duty.get();
            return database.inTransaction(() -> {
                // After an erasure the duty stays open, and is done again from what is left.
                if (conversations.erasures(session.shelf().spaceId()) == claimed.erasures()) {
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
