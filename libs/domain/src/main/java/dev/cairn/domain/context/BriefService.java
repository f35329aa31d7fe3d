package dev.cairn.domain.context;

import dev.cairn.core.archive.Session;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.RuleKeywords;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.memories.MemoryRequest;
import dev.cairn.domain.memories.MemoryService;
import dev.cairn.domain.requests.Fields;
import dev.cairn.domain.review.ReviewGate;
import dev.cairn.domain.tasks.ProjectNames;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Serves the brief, which is the API's name for an opening shown to a person. They can confirm or dismiss the
 * statements that it quotes.
 */
@Singleton
public class BriefService {
    /** {@code statements} are those that the block quotes. */
    public record Brief(Scope scope, String block, List<Statement.View> statements) {}

    /**
     * How a statement is to be remembered.
     *
     * @param content by default its own words
     * @param kind by default a decision, or a fact for an open item
     */
    public record StatementConfirmation(
            @Nullable String content, @Nullable String kind) {}

    private record Found(Session session, Statement statement) {}

    private record FoundLine(Session session, SessionExcerptReader.Excerpt line) {}

    private final StartContextBuilder openings;
    private final SessionExcerptReader outlines;
    private final StatementFinder finder;
    private final StartContextRepository openingRepository;
    private final TurnRepository archive;
    private final SessionRepository sessions;
    private final MemoryService memories;
    private final ReviewGate reviews;
    private final ProjectNames projects;
    private final TimeZoneService zones;
    private final AuditLog audit;

    BriefService(
            StartContextBuilder openings,
            SessionExcerptReader outlines,
            StatementFinder finder,
            StartContextRepository openingRepository,
            TurnRepository archive,
            SessionRepository sessions,
            MemoryService memories,
            ReviewGate reviews,
            ProjectNames projects,
            TimeZoneService zones,
            AuditLog audit) {
        this.openings = openings;
        this.outlines = outlines;
        this.finder = finder;
        this.openingRepository = openingRepository;
        this.archive = archive;
        this.sessions = sessions;
        this.memories = memories;
        this.reviews = reviews;
        this.projects = projects;
        this.zones = zones;
        this.audit = audit;
    }

    public Brief read(Caller caller, @Nullable String space, @Nullable String scopeName, @Nullable String timezone) {
        Visibility visibility = caller.visibility(space).in(zones.of(caller, timezone));
        Scope scope = projects.resolveAlias(visibility, Scope.parse(scopeName));
        HookContext hook = HookContext.preview(caller, visibility, scope);
        StartContextBuilder.Opening opening =
                openings.build(hook, reviews.check(visibility, scope, false), StartContextBuilder.USUAL_BYTES);
        return new Brief(
                scope,
                opening.block(),
                opening.quoted().statements().stream().map(Statement::view).toList());
    }

    /** Saves the statement as a memory that is valid from when it was said. Openings then show the memory instead. */
    @Transactional
    public Job confirm(Caller caller, String id, StatementConfirmation how) {
        caller.requirePerson("confirm a statement");
        Found found = find(caller, id);
        Kind usual = found.statement().open() ? Kind.FACT : Kind.DECISION;
        return save(caller, found, null, Objects.requireNonNullElse(how.kind(), usual.label()), how.content());
    }

    /** Saves the statement, or a correction of it, as the kind that a {@link ProjectBrief} shows it under. */
    @Transactional
    public Job keep(Caller caller, String id, @Nullable String correction) {
        caller.requirePerson("confirm a statement");
        Found found = find(caller, id);
        return save(caller, found, null, found.statement().likelyKind().label(), correction);
    }

    /** Saves the statement as history, and the new text as what holds from now on. Their key keeps the two in order. */
    @Transactional
    public Job replace(Caller caller, String id, String content) {
        caller.requirePerson("replace a statement");
        Found found = find(caller, id);
        ScopeRef where = found.session().scopeRef();
        String key = "statement-" + id;
        save(caller, found, key, found.statement().likelyKind().label(), null);
        return memories.accept(
                caller,
                caller.writable(where.spaceId()),
                MemoryRequest.wording(where.scope().name(), key, content, null),
                List.of());
    }

    /** Keeps the statement out of openings and the timeline. Its turn stays in the archive and in search. */
    @Transactional
    public void dismiss(Caller caller, String id) {
        caller.requirePerson("dismiss a statement");
        Found found = find(caller, id);
        long spaceId = caller.writable(found.session().scopeRef().spaceId()).id();
        openingRepository.dismiss(found.statement().span());
        audit.record(
                spaceId,
                caller.userId(),
                "session.statement_dismissed",
                found.session().id());
    }

    /** Saves a line of the last session as a memory, which openings then show instead. */
    @Transactional
    public Job confirmLine(Caller caller, String turnId) {
        caller.requirePerson("confirm a statement");
        FoundLine found = findLine(caller, turnId);
        ScopeRef where = found.session().scopeRef();
        SessionExcerptReader.Excerpt line = found.line();
        MemoryRequest request = MemoryRequest.with(memory -> {
            memory.scope = where.scope().name();
            memory.kind = (RuleKeywords.isRule(line.text()) ? Kind.CONSTRAINT : Kind.FACT).label();
            memory.content = line.text();
            memory.validFrom = line.turn().at().toString();
        });
        return memories.accept(caller, caller.writable(where.spaceId()), request, line.spans());
    }

    /** Keeps a line out of what openings say of the last session. A rule or a decision in it is still quoted by itself. */
    @Transactional
    public void dismissLine(Caller caller, String turnId) {
        caller.requirePerson("dismiss a statement");
        FoundLine found = findLine(caller, turnId);
        long spaceId = caller.writable(found.session().scopeRef().spaceId()).id();
        openingRepository.dismissLine(found.line().turn().id());
        audit.record(
                spaceId,
                caller.userId(),
                "session.statement_dismissed",
                found.session().id());
    }

    private FoundLine findLine(Caller caller, String id) {
        Visibility visibility = caller.visibility();
        long turnId = Fields.id("statement", id);
        return archive.turns(visibility, List.of(turnId)).values().stream()
                .flatMap(turn -> sessions.find(visibility, turn.sessionId()).stream())
                .filter(session -> session.authorId() == caller.userId())
                .flatMap(session -> outlines.lines(visibility, session.id()).stream()
                        .filter(line -> line.turn().id() == turnId)
                        .map(line -> new FoundLine(session, line)))
                .findFirst()
                .orElseThrow(() -> Fields.notFound("statement"));
    }

    private Job save(Caller caller, Found found, @Nullable String key, String kind, @Nullable String content) {
        Statement statement = found.statement();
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

    /** Finds a statement by its id, among the caller's own only. */
    private Found find(Caller caller, String id) {
        Visibility visibility = caller.visibility();
        long turnId = Fields.id("statement", id.replaceFirst("-\\d+$", ""));
        return archive.turns(visibility, List.of(turnId)).values().stream()
                .flatMap(turn -> sessions.find(visibility, turn.sessionId()).stream())
                .flatMap(session -> finder.in(visibility, List.of(session.id()), caller.userId(), true).stream()
                        .filter(statement -> statement.id().equals(id))
                        .map(statement -> new Found(session, statement)))
                .findFirst()
                .orElseThrow(() -> Fields.notFound("statement"));
    }
}
