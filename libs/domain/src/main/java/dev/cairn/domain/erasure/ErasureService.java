package dev.cairn.domain.erasure;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.erasure.ErasureBounds;
import dev.cairn.core.erasure.PhraseMatcher;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.CleanText;
import dev.cairn.core.text.TextCuts;
import dev.cairn.domain.erasure.ErasureRequestRepository.Done;
import dev.cairn.domain.erasure.ErasureRequestRepository.Order;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.domain.memories.MemoryLookup;
import dev.cairn.domain.memories.MemoryWriter;
import dev.cairn.domain.requests.Fields;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobStatus;
import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Accepts erasures, within what the caller may change. */
@Singleton
public class ErasureService {
    /** The prefix of a candidate's id that names a whole session, as in {@code s12}. */
    private static final String SESSION = "s";

    private static final int MAX_CHOICES = 50;
    private static final int MAX_ENTRIES = 1_000;
    private static final int MAX_PHRASE_CHARS = 20_000;
    private static final int MAX_DESCRIPTION_CHARS = 2_000;

    /**
     * A redacted phrase needs this many characters beside its placeholder, or it would match the words beside every
     * other secret.
     */
    private static final int MIN_BESIDE_SECRET = 16;

    private final MemoryLookup lookup;
    private final SessionRepository sessions;
    private final TurnRepository archive;
    private final Redactor redactor;
    private final ErasureRequestRepository orders;
    private final JobService jobService;
    private final ErasureBoundsRepository erasureBoundsRepository;
    private final MemoryWriter memoryWriter;

    ErasureService(
            MemoryLookup lookup,
            SessionRepository sessions,
            TurnRepository archive,
            Redactor redactor,
            ErasureRequestRepository orders,
            JobService jobService,
            ErasureBoundsRepository erasureBoundsRepository,
            MemoryWriter memoryWriter) {
        this.lookup = lookup;
        this.sessions = sessions;
        this.archive = archive;
        this.redactor = redactor;
        this.orders = orders;
        this.jobService = jobService;
        this.erasureBoundsRepository = erasureBoundsRepository;
        this.memoryWriter = memoryWriter;
    }

    /** A part of the target, with the spaces that hold it. */
    private record Named(ErasureTarget target, long spaceId) {}

    /** For a tool call. A model may be talked into one, so it cannot erase even an end user's scope by itself. */
    public Job accept(Caller caller, ErasureRequest request) {
        if (Boolean.TRUE.equals(request.everything())) {
            caller.requirePerson("erase a whole scope with a tool");
        }
        return accept(caller, request, List.of(), false);
    }

    /** An archive id names exactly one session, whereas several may share a {@code session_id}. */
    @Transactional
    public Job accept(Caller caller, ErasureRequest request, List<Long> archiveIds, boolean askIfWide) {
        Scope scope = Scope.parseFilter(request.scope());
        ErasureBounds bounds = reach(caller, request.space(), scope == null ? List.of() : List.of(scope));
        List<String> phrases = entries("phrases", request.phrases())
                .flatMap(this::forms)
                .distinct()
                .toList();
        String description = description(request.description());
        List<Named> named = Stream.of(
                        entries("memory_ids", request.memoryIds())
                                .map(id -> memory(caller, bounds, erasable(caller, request.space(), id))),
                        entries("session_ids", request.sessionIds())
                                .map(id -> session(caller, bounds, id, Fields.name("source", request.source()))),
                        archiveIds.stream().map(id -> archived(caller, bounds, id)),
                        entries("candidate_ids", request.candidateIds()).map(id -> candidate(caller, bounds, id)))
                .flatMap(part -> part)
                .toList();
        boolean everywhere = !phrases.isEmpty() || description != null;
        if (Boolean.TRUE.equals(request.everything())) {
            if (scope == null || everywhere || !named.isEmpty()) {
                throw CairnException.invalid(
                        "invalid_field",
                        "everything needs a scope, and takes no phrases, ids or description beside it.");
            }
            return acceptScope(caller, request, scope);
        }
        if (!everywhere && named.isEmpty()) {
            throw CairnException.invalid(
                    "missing_field",
                    "Say what to erase: phrases, memory_ids, session_ids, candidate_ids or a description.");
        }
        ErasureTarget target = named.stream()
                .map(Named::target)
                .reduce(new ErasureTarget(phrases, List.of(), List.of(), List.of()), ErasureTarget::and);
        Set<Long> spaces = named.stream().map(Named::spaceId).collect(Collectors.toCollection(HashSet::new));
        if (everywhere) {
            spaces.addAll(
                    caller.isPerson() || bounds.spaces().size() == 1
                            ? bounds.spaces()
                            : List.of(caller.personalSpaceId()));
        }
        return enqueue(
                caller,
                new Order(
                        bounds.within(spaces),
                        target,
                        description,
                        Boolean.TRUE.equals(request.dryRun()),
                        caller.isPerson(),
                        askIfWide,
                        false,
                        readable(caller),
                        Done.NOTHING));
    }

    /** An application erases its end users with the token that it writes with. Any other scope takes the space's admin. */
    private Job acceptScope(Caller caller, ErasureRequest request, Scope scope) {
        Space space = caller.writable(request.space(), scope);
        if (!scope.isEndUser()) {
            caller.requirePerson("erase a whole scope");
            caller.administered(request.space());
        }
        return enqueue(
                caller,
                new Order(
                        ErasureBounds.of(caller.userId(), space.id(), List.of(scope)),
                        ErasureTarget.NOTHING,
                        null,
                        Boolean.TRUE.equals(request.dryRun()),
                        caller.isPerson(),
                        false,
                        true,
                        readable(caller),
                        Done.NOTHING));
    }

    /** Erases what a preview showed, with those of its candidates that were picked, and nothing that came later. */
    @Transactional
    public Job confirm(Caller caller, String previewId, List<String> candidateIds) {
        caller.requireWriting();
        Job preview = jobService.find(caller, previewId);
        caller.requirePerson("confirm an erasure");
        Order shown = Optional.of(preview)
                .filter(job -> job.status() == JobStatus.SUCCEEDED && job.userId() == caller.userId())
                .flatMap(orders::take)
                .orElseThrow(
                        () -> CairnException.conflict(
                                "preview_closed",
                                "This is no open preview: it found nothing, has been answered, or another erasure has run since. Preview again."));
        for (long id : shown.reach().spaces()) {
            Space space = caller.spaces().stream()
                    .filter(own -> own.id() == id)
                    .findFirst()
                    .orElseThrow(() -> Fields.notFound("space"));
            caller.writable(id);
            shown.reach().scopes().forEach(space::covering);
            if (shown.reach().scopes().isEmpty()) {
                space.whole();
            }
        }
        ErasureTarget target = candidateIds.stream()
                .map(id -> candidate(caller, shown.reach(), id).target())
                .reduce(shown.target(), ErasureTarget::and);
        return enqueueConfirmed(caller, shown.reach(), target);
    }

    Job enqueueConfirmed(Caller caller, ErasureBounds bounds, ErasureTarget target) {
        return enqueue(
                caller, new Order(bounds, target, null, false, true, false, false, readable(caller), Done.NOTHING));
    }

    private static Map<Long, String> readable(Caller caller) {
        return caller.spaces().stream().collect(Collectors.toMap(Space::id, Space::name));
    }

    /** An admin's job that clears erased bytes out of PostgreSQL's files. */
    public Job compact(Caller caller) {

        return jobService.enqueue(
                caller,
                caller.readable(Space.PERSONAL),
                new NewJob("compaction", Stage.COMPACTING, "compaction", Map.of()));
    }

    /** The job is kept in the personal space, where it outlives the caller's place in any team. */
    private Job enqueue(Caller caller, Order order) {
        Job job = jobService.enqueue(caller, caller.destination(Space.PERSONAL), order.work());
        orders.save(job, order);
        return job;
    }

    /**
     * The spaces and scopes that the caller's erasure may touch. A person who names no space erases only their own
     * words in team spaces; an agent's erasure there waits for a person.
     */
    static ErasureBounds reach(Caller caller, @Nullable String spaceName, List<Scope> scopes) {
        caller.requireWriting();
        boolean all = spaceName == null || spaceName.isBlank();
        List<Space> spaces = all
                ? caller.spaces().stream()
                        .filter(space -> space.role().includes(SpaceRole.WRITER))
                        .toList()
                : List.of(caller.destination(spaceName));
        spaces.forEach(space -> scopes.forEach(space::covering));
        return new ErasureBounds(
                caller.userId(),
                spaces.stream().map(Space::id).toList(),
                spaces.stream()
                        .filter(space -> space.role().includes(SpaceRole.ADMIN))
                        .map(Space::id)
                        .toList(),
                scopes.isEmpty() ? caller.limits().scopes() : scopes,
                all,
                spaces.stream()
                        .map(Space::id)
                        .filter(id -> all && caller.isPerson() && id != caller.personalSpaceId())
                        .toList(),
                null);
    }

    /** Finds a memory to erase by id or key. Only its author or an admin may erase a publication in this way. */
    private Memory erasable(Caller caller, @Nullable String space, String idOrKey) {
        Memory memory = lookup.resolve(caller, space, idOrKey);
        memoryWriter.requireMaintainer(memory, Actor.of(caller));
        return memory;
    }

    private Named memory(Caller caller, ErasureBounds bounds, Memory memory) {
        requireIn(caller, bounds, memory.scopeRef(), "memory");
        requireOwn(
                caller,
                bounds,
                memory.scopeRef(),
                !erasureBoundsRepository
                        .memoriesAmong(bounds.upTo(null), List.of(memory.id()))
                        .isEmpty());
        return new Named(
                new ErasureTarget(List.of(), List.of(), List.of(memory.id()), List.of()),
                memory.scopeRef().spaceId());
    }

    private Named session(Caller caller, ErasureBounds bounds, String id, @Nullable String source) {
        List<Session> found = sessions.named(bounds.visibility(), id, source);
        if (found.isEmpty()) {
            sessions.named(caller.visibility(), id, source)
                    .forEach(other -> requireIn(caller, bounds, other.scopeRef(), "session"));
            throw Fields.notFound("session");
        }
        if (found.size() > 1) {
            throw CairnException.conflict(
                    "ambiguous_session",
                    found.stream()
                            .limit(MAX_CHOICES)
                            .map(session -> "%s%d (space %s, scope %s, source %s)"
                                    .formatted(
                                            SESSION,
                                            session.id(),
                                            caller.visibility()
                                                    .space(session.scopeRef().spaceId())
                                                    .name(),
                                            session.scopeRef().scope(),
                                            session.source()))
                            .collect(Collectors.joining(
                                    "; ",
                                    found.size() + " sessions have that id, so nothing was erased: ",
                                    ". Name the space, scope or source, or send one of these as a candidate.")));
        }
        return archived(caller, bounds, found.get(0).id());
    }

    private Named archived(Caller caller, ErasureBounds bounds, long id) {
        Session session = sessions.find(caller.visibility(), id).orElseThrow(() -> Fields.notFound("session"));
        requireIn(caller, bounds, session.scopeRef(), "session");
        requireOwn(caller, bounds, session.scopeRef(), session.authorId() == caller.userId());
        return new Named(
                new ErasureTarget(List.of(), List.of(), List.of(), List.of(session.id())),
                session.scopeRef().spaceId());
    }

    private Named candidate(Caller caller, ErasureBounds bounds, String id) {
        if (id.matches(SESSION + "\\d{1,18}")) {
            return archived(caller, bounds, Long.parseLong(id.substring(SESSION.length())));
        }
        ErasureMatch match = ErasureMatch.parse(id)
                .orElseThrow(() -> CairnException.invalid(
                        "invalid_candidate",
                        "candidate_ids takes the ids in a receipt's candidates or matches, such as m12."));
        if (!(match instanceof ErasureMatch.OfTurn words)) {
            return memory(
                    caller,
                    bounds,
                    lookup.resolve(
                            caller,
                            null,
                            ((ErasureMatch.OfMemory) match).memory().toString()));
        }
        Turn turn = archive.turns(bounds.visibility(), List.of(words.span().turnId())).values().stream()
                .findFirst()
                .orElseThrow(() -> Fields.notFound("candidate"));
        if (turn.text().length() != words.turnLength()) {
            throw CairnException.conflict(
                    "candidate_changed", "A candidate's turn has been rewritten since. Ask again for the candidates.");
        }
        Session session = sessions.find(bounds.visibility(), turn.sessionId()).orElseThrow();
        requireOwn(caller, bounds, session.scopeRef(), session.authorId() == caller.userId());
        return new Named(
                new ErasureTarget(List.of(), ErasureTarget.Quote.of(words.span(), turn.text()), List.of(), List.of()),
                session.scopeRef().spaceId());
    }

    private static void requireOwn(Caller caller, ErasureBounds bounds, ScopeRef scopeRef, boolean own) {
        if (!own && bounds.ownOnly().contains(scopeRef.spaceId())) {
            throw CairnException.invalid(
                    "space_required",
                    "That holds a teammate's words. To erase it, name its space: "
                            + caller.visibility().space(scopeRef.spaceId()).name() + ".");
        }
    }

    private static void requireIn(Caller caller, ErasureBounds bounds, ScopeRef scopeRef, String what) {
        caller.writable(scopeRef.spaceId());
        if (!bounds.spaces().contains(scopeRef.spaceId())
                || !bounds.visibility().covers(scopeRef.scope())) {
            throw CairnException.notFound(
                    what + "_not_found", "That " + what + " is outside the scope or space that you named.");
        }
    }

    /** A phrase is looked for as it was sent, for a secret that slipped in, and as redaction would have stored it. */
    private Stream<String> forms(String sent) {
        String phrase = CleanText.of(sent);
        if (!PhraseMatcher.isUsable(phrase) || phrase.length() > MAX_PHRASE_CHARS) {
            throw CairnException.invalid(
                    "invalid_phrase",
                    "Each of phrases needs " + PhraseMatcher.MIN_LENGTH
                            + " letters or digits (2 in Chinese, Japanese or Korean), at most " + MAX_PHRASE_CHARS
                            + " characters, and no " + TextCuts.PLACEHOLDER + ".");
        }
        String stored = redactor.redact(phrase).text();
        return Redactor.withoutPlaceholders(stored).length() < MIN_BESIDE_SECRET
                ? Stream.of(phrase)
                : Stream.of(phrase, stored);
    }

    private @Nullable String description(@Nullable String sent) {
        if (sent != null && sent.length() > MAX_DESCRIPTION_CHARS) {
            throw CairnException.invalid(
                    "field_too_long", "description may have at most " + MAX_DESCRIPTION_CHARS + " characters.");
        }
        return sent == null || sent.isBlank() ? null : redactor.redact(sent).text();
    }

    private static Stream<String> entries(String field, @Nullable List<@Nullable String> sent) {
        if (sent == null) {
            return Stream.empty();
        }
        if (sent.size() > MAX_ENTRIES) {
            throw CairnException.invalid("too_many_entries", field + " may have at most " + MAX_ENTRIES + " entries.");
        }
        return sent.stream().map(entry -> Fields.required("Each of " + field, entry));
    }
}
