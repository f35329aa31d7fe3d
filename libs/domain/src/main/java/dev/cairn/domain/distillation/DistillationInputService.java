package dev.cairn.domain.distillation;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Session;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.domain.conversations.ConversationRequest;
import dev.cairn.domain.conversations.ConversationService;
import dev.cairn.domain.conversations.DistillationChoiceRepository;
import dev.cairn.domain.llm.LlmCallAccount;
import dev.cairn.domain.llm.MeteredLlm;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.tasks.SessionProjectRepository;
import dev.cairn.models.llm.LlmFailure.Reason;
import dev.cairn.models.llm.LlmFailure.Remedy;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Lets a person control what is distilled from a conversation: exclude turns, add a correction, or have it distilled
 * again.
 */
@Singleton
@Transactional
public class DistillationInputService {
    /** The prefix of the id of a turn that a person added as a correction. */
    public static final String NOTE_ID = "cairn-note-";

    private final SessionRepository sessions;
    private final DistillationChoiceRepository choices;
    private final ConversationService conversationService;
    private final MeteredLlm llm;
    private final AuditLog audit;

    DistillationInputService(
            SessionRepository sessions,
            DistillationChoiceRepository choices,
            ConversationService conversationService,
            MeteredLlm llm,
            AuditLog audit) {
        this.sessions = sessions;
        this.choices = choices;
        this.conversationService = conversationService;
        this.llm = llm;
        this.audit = audit;
    }

    public void setExcluded(Caller caller, long sessionId, int line, boolean excluded) {
        Session session = open(caller, sessionId, "choose the turns to distil");
        if (!choices.setExcluded(session, line, excluded)) {
            throw FieldChecks.notFound("turn");
        }
        audit.record(
                session.scopeRef().spaceId(),
                caller.userId(),
                excluded ? "session.turn_excluded" : "session.turn_included",
                session.id());
    }

    /** Appends a correction to the session as a user's turn, so it is redacted, searched and erased like any other. */
    public Job addNote(Caller caller, long sessionId, @Nullable String text) {
        Session session = open(caller, sessionId, "correct a conversation");
        ConversationRequest.SentTurn note = new ConversationRequest.SentTurn(
                Role.USER.label(),
                FieldChecks.required("content", text),
                NOTE_ID + UUID.randomUUID(),
                caller.userName(),
                null);
        audit.record(session.scopeRef().spaceId(), caller.userId(), "session.corrected", session.id());
        return conversationService.accept(
                caller,
                new ConversationRequest(
                        caller.writable(session.scopeRef().spaceId()).name(),
                        sessions.firstScope(session).name(),
                        session.externalId(),
                        session.source(),
                        null,
                        List.of(note)));
    }

    /** Queues the session to be distilled again. The resulting memories are compared with the stored ones. */
    public void distilAgain(Caller caller, long sessionId) {
        Session session = open(caller, sessionId, "send a conversation to the LLM again");
        if (session.scopeRef().scope().equals(SessionProjectRepository.WAITING)) {
            throw CairnException.conflict("session_unassigned", "Assign this conversation to a project first.");
        }
        obstacle(caller, session).ifPresent(reason -> {
            throw CairnException.conflict(reason.code(), reason.detail());
        });
        choices.reopen(session, caller.userId());
        audit.record(session.scopeRef().spaceId(), caller.userId(), "session.distilled_again", session.id());
    }

    /** Returns why the session cannot be distilled, such as that no LLM is set. A temporary pause does not count. */
    public Optional<Reason> obstacle(Caller caller, Session session) {
        return llm.refusalReason(LlmCallAccount.of(session.scopeRef().spaceId(), session.authorId())
                        .asOwnWork(session.scopeRef()))
                .filter(reason -> reason.remedy() == Remedy.DO_WITHOUT);
    }

    private Session open(Caller caller, long sessionId, String action) {
        Session session =
                sessions.find(caller.visibility(), sessionId).orElseThrow(() -> FieldChecks.notFound("session"));
        caller.writable(session.scopeRef().spaceId());
        caller.requirePerson(action);
        return session;
    }
}
