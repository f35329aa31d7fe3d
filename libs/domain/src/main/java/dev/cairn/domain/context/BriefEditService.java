package dev.cairn.domain.context;

import dev.cairn.core.archive.Session;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Labelled;
import dev.cairn.domain.context.SessionExcerptReader.Excerpt;
import dev.cairn.domain.memories.MemoryLookup;
import dev.cairn.domain.memories.MemoryRequest;
import dev.cairn.domain.memories.MemoryService;
import dev.cairn.domain.memories.WriteResult;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.review.CorrectionService;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies a person's edits to a brief, which shows the context that an agent gets at a session's start. An entry of a
 * brief is a saved memory, a {@link UserStatement} (a sentence quoted from one of the person's prompts), or an excerpt of
 * the person's last session.
 */
@Singleton
@Transactional
public class BriefEditService {
    /** The edits that a person can make to an entry. */
    public enum BriefChange implements Labelled {
        /** The entry is right. From then on only a person can change it. */
        CONFIRM,
        /** The entry was always wrong, so the new text is valid from the date on which the old text was. */
        CORRECT,
        /** The entry was right until now, so the old text is kept as history and the new text is valid from now on. */
        REPLACE,
        /** The entry is no longer shown to agents. */
        DISMISS
    }

    /**
     * A request to save a statement as a memory.
     *
     * @param content the memory's text; by default the statement's own words
     * @param kind the memory's kind; by default a decision, or a fact if the statement names something still to do
     */
    public record StatementConfirmation(
            @Nullable String content, @Nullable String kind) {}

    /** A statement or an excerpt, with the session that it comes from. */
    private record InSession<T>(Session session, T quote) {}

    private final SessionExcerptReader excerpts;
    private final StatementFinder statements;
    private final StartContextRepository repository;
    private final TurnRepository archive;
    private final SessionRepository sessions;
    private final MemoryService memories;
    private final MemoryLookup lookup;
    private final CorrectionService corrections;
    private final AuditLog audit;

    BriefEditService(
            SessionExcerptReader excerpts,
            StatementFinder statements,
            StartContextRepository repository,
            TurnRepository archive,
            SessionRepository sessions,
            MemoryService memories,
            MemoryLookup lookup,
            CorrectionService corrections,
            AuditLog audit) {
        this.excerpts = excerpts;
        this.statements = statements;
        this.repository = repository;
        this.archive = archive;
        this.sessions = sessions;
        this.memories = memories;
        this.lookup = lookup;
        this.corrections = corrections;
        this.audit = audit;
    }

    /** Applies an edit to a saved memory. It fails if the memory has changed since the person saw this version. */
    public WriteResult changeMemory(Caller caller, long id, BriefChange change, @Nullable String content, int version) {
        Memory memory = lookup.resolve(caller, null, Long.toString(id));
        return switch (change) {
            case CONFIRM ->
                WriteResult.of(WriteResult.Outcome.UPDATED, corrections.judge(caller, memory, true, version));
            case DISMISS ->
                WriteResult.of(
                        WriteResult.Outcome.UPDATED,
                        memories.setStatus(caller, memory, MemoryStatus.ARCHIVED, version));
            case CORRECT, REPLACE ->
                memories.edit(caller, memory, MemoryRequest.with(edit -> {
                            edit.content = FieldChecks.required("content", content);
                            edit.expectedVersion = version;
                            edit.validFrom = change == BriefChange.CORRECT
                                    ? memory.current().validFrom().toString()
                                    : null;
                        }))
                        .result();
        };
    }

    /**
     * Applies an edit to a statement. A dismissal takes effect at once, and returns no job. Any other edit returns a job
     * that saves a memory, and the caller passes that job's result to {@link #settle}.
     */
    public Optional<Job> changeStatement(Caller caller, String id, BriefChange change, @Nullable String content) {
        return switch (change) {
            case CONFIRM -> Optional.of(keep(caller, id, null));
            case CORRECT -> Optional.of(keep(caller, id, FieldChecks.required("content", content)));
            case REPLACE -> Optional.of(replace(caller, id, FieldChecks.required("content", content)));
            case DISMISS -> {
                dismiss(caller, id);
                yield Optional.empty();
            }
        };
    }

    /**
     * Finishes an edit of a statement after its job has run, and throws if the memory was rejected. After a correction,
     * the original statement is dismissed, so that agents do not get the wrong words next to the right ones. The
     * statement stays if the correction waits for review.
     */
    public void settle(Caller caller, String id, BriefChange change, WriteResult saved) {
        saved.orThrowIfRejected();
        if (change == BriefChange.CORRECT && saved.outcome() != WriteResult.Outcome.QUEUED_FOR_REVIEW) {
            dismiss(caller, id);
        }
    }

    /** Saves a statement as a memory that is valid from when it was said. Agents then get the memory instead. */
    public Job confirm(Caller caller, String id, StatementConfirmation how) {
        caller.requirePerson("confirm a statement");
        InSession<UserStatement> found = findStatement(caller, id);
        Kind usual = found.quote().open() ? Kind.FACT : Kind.DECISION;
        return save(caller, found, null, Objects.requireNonNullElse(how.kind(), usual.label()), how.content());
    }

    /**
     * Stops a statement from being quoted by hooks and in the timeline. Its turn stays in the archive and in search.
     */
    public void dismiss(Caller caller, String id) {
        caller.requirePerson("dismiss a statement");
        InSession<UserStatement> found = findStatement(caller, id);
        auditDismissal(caller, found.session());
        repository.dismissStatement(found.quote().span());
    }

    /** Saves an excerpt of the last session as a memory. Agents then get the memory instead. */
    public Job confirmLine(Caller caller, String turnId) {
        caller.requirePerson("confirm a statement");
        InSession<Excerpt> found = findExcerpt(caller, turnId);
        ScopeRef where = found.session().scopeRef();
        Excerpt line = found.quote();
        MemoryRequest request = MemoryRequest.with(memory -> {
            memory.scope = where.scope().name();
            memory.kind = (InstructionKeywords.isRule(line.text()) ? Kind.CONSTRAINT : Kind.FACT).label();
            memory.content = line.text();
            memory.validFrom = line.turn().at().toString();
        });
        return memories.accept(caller, caller.writable(where.spaceId()), request, line.spans());
    }

    /** Leaves a turn out of the excerpts of the last session. Its sentences may still be quoted as statements. */
    public void dismissLine(Caller caller, String turnId) {
        caller.requirePerson("dismiss a statement");
        InSession<Excerpt> found = findExcerpt(caller, turnId);
        auditDismissal(caller, found.session());
        repository.dismissExcerpt(found.quote().turn().id());
    }

    /** Saves a statement, or a correction of it, as the kind of memory that matches its heading in the brief. */
    private Job keep(Caller caller, String id, @Nullable String correction) {
        caller.requirePerson("confirm a statement");
        InSession<UserStatement> found = findStatement(caller, id);
        return save(caller, found, null, found.quote().likelyKind().label(), correction);
    }

    /** Saves the statement and then the new text under one key, which makes them two versions of one memory. */
    private Job replace(Caller caller, String id, String content) {
        caller.requirePerson("replace a statement");
        InSession<UserStatement> found = findStatement(caller, id);
        ScopeRef where = found.session().scopeRef();
        String key = "statement-" + id;
        save(caller, found, key, found.quote().likelyKind().label(), null);
        return memories.accept(
                caller,
                caller.writable(where.spaceId()),
                MemoryRequest.wording(where.scope().name(), key, content, null),
                List.of());
    }

    private Job save(
            Caller caller,
            InSession<UserStatement> found,
            @Nullable String key,
            String kind,
            @Nullable String content) {
        UserStatement statement = found.quote();
        MemoryRequest request = MemoryRequest.with(memory -> {
            memory.scope = found.session().scopeRef().scope().name();
            memory.key = key;
            memory.kind = kind;
            memory.content = Objects.requireNonNullElse(content, statement.text());
            memory.validFrom = statement.turn().at().toString();
            memory.tags = statement.open() ? new ArrayList<>(List.of(ProjectBrief.OPEN_TAG)) : null;
        });
        return memories.accept(
                caller, caller.writable(found.session().scopeRef().spaceId()), request, List.of(statement.span()));
    }

    /**
     * Checks that the caller may write to the session's space, and records in its audit log that they hid a statement
     * or an excerpt from the brief.
     */
    private void auditDismissal(Caller caller, Session session) {
        long spaceId = caller.writable(session.scopeRef().spaceId()).id();
        audit.record(spaceId, caller.userId(), "session.statement_dismissed", session.id());
    }

    /** Finds one of the caller's own statements. Its id is the turn's id, a hyphen, and its offset in the turn. */
    private InSession<UserStatement> findStatement(Caller caller, String id) {
        return sessionOf(caller, FieldChecks.id("statement", id.replaceFirst("-\\d+$", "")))
                .flatMap(session ->
                        statements.in(caller.visibility(), List.of(session.id()), caller.userId(), true).stream()
                                .filter(statement -> statement.id().equals(id))
                                .map(statement -> new InSession<>(session, statement)))
                .findFirst()
                .orElseThrow(() -> FieldChecks.notFound("statement"));
    }

    private InSession<Excerpt> findExcerpt(Caller caller, String id) {
        long turnId = FieldChecks.id("statement", id);
        return sessionOf(caller, turnId)
                .filter(session -> session.authorId() == caller.userId())
                .flatMap(session -> excerpts.lines(caller.visibility(), session.id()).stream()
                        .filter(line -> line.turn().id() == turnId)
                        .map(line -> new InSession<>(session, line)))
                .findFirst()
                .orElseThrow(() -> FieldChecks.notFound("statement"));
    }

    private Stream<Session> sessionOf(Caller caller, long turnId) {
        return archive.turns(caller.visibility(), List.of(turnId)).values().stream()
                .flatMap(turn -> sessions.find(caller.visibility(), turn.sessionId()).stream());
    }
}
