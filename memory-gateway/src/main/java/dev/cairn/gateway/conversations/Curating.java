package dev.cairn.gateway.conversations;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Session;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.gateway.http.Fields;
import dev.cairn.memory.llm.MeteredLlm;
import dev.cairn.memory.llm.Payer;
import dev.cairn.models.llm.LlmFailure.Reason;
import dev.cairn.models.llm.LlmFailure.Remedy;
import dev.cairn.store.archive.Sessions;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.llm.Curation;
import dev.cairn.store.task.Attributions;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A person prepares a conversation for distilling: leaves turns out, adds a correction, and has it distilled again. */
@Singleton
@Transactional
public class Curating {
    /** The ids of the turns that are corrections start so. */
    public static final String NOTE_ID = "cairn-note-";

    private final Sessions sessions;
    private final Curation curation;
    private final Conversations conversations;
    private final MeteredLlm llm;
    private final AuditLog audit;

    Curating(Sessions sessions, Curation curation, Conversations conversations, MeteredLlm llm, AuditLog audit) {
        this.sessions = sessions;
        this.curation = curation;
        this.conversations = conversations;
        this.llm = llm;
        this.audit = audit;
    }

    public void setExcluded(Caller caller, long sessionId, int line, boolean excluded) {
        Session session = open(caller, sessionId, "choose the turns to distil");
        if (!curation.setExcluded(session, line, excluded)) {
            throw Fields.notFound("turn");
        }
        audit.record(
                session.shelf().spaceId(),
                caller.userId(),
                excluded ? "session.turn_excluded" : "session.turn_included",
                session.id());
    }

    /** The note is a user's turn at the session's end, so it is redacted, found, quoted and erased like any other. */
    public Job addNote(Caller caller, long sessionId, @Nullable String text) {
        Session session = open(caller, sessionId, "correct a conversation");
        ConversationRequest.SentTurn note = new ConversationRequest.SentTurn(
                Role.USER.label(),
                Fields.required("content", text),
                NOTE_ID + UUID.randomUUID(),
                caller.userName(),
                null);
        audit.record(session.shelf().spaceId(), caller.userId(), "session.corrected", session.id());
        return conversations.accept(
                caller,
                new ConversationRequest(
                        caller.writable(session.shelf().spaceId()).name(),
                        sessions.firstScope(session).name(),
                        session.externalId(),
                        session.source(),
                        null,
                        List.of(note)));
    }

    /** The session joins those that wait for the LLM. What it gives is reconciled with the memories that exist. */
    public void distilAgain(Caller caller, long sessionId) {
        Session session = open(caller, sessionId, "send a conversation to the LLM again");
        if (session.shelf().scope().equals(Attributions.WAITING)) {
            throw CairnException.conflict("session_unassigned", "Assign this conversation to a project first.");
        }
        obstacle(caller, session).ifPresent(reason -> {
            throw CairnException.conflict(reason.code(), reason.detail());
        });
        curation.reopen(session, caller.userId());
        audit.record(session.shelf().spaceId(), caller.userId(), "session.distilled_again", session.id());
    }

    /** What rules distilling out, such as that no LLM is set. A pause only delays it. */
    public Optional<Reason> obstacle(Caller caller, Session session) {
        return llm.obstacle(Payer.of(session.shelf().spaceId(), caller.userId()))
                .filter(reason -> reason.remedy() == Remedy.DO_WITHOUT);
    }

    private Session open(Caller caller, long sessionId, String action) {
        Session session = sessions.find(caller.visibility(), sessionId).orElseThrow(() -> Fields.notFound("session"));
        caller.writable(session.shelf().spaceId());
        caller.requirePerson(action);
        return session;
    }
}
