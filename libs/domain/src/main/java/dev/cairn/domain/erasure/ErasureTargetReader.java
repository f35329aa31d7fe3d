package dev.cairn.domain.erasure;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.erasure.ErasurePermissions;
import dev.cairn.core.erasure.PhraseMatcher;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.CleanText;
import dev.cairn.core.text.RemovedRanges;
import dev.cairn.domain.memories.MemoryLookup;
import dev.cairn.domain.memories.MemoryWriter;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Validates the phrases and ids in a request to erase, and looks up the memories, sessions and passages that it names.
 */
@Singleton
class ErasureTargetReader {
    /** The prefix of a candidate's id that names a whole session, as in {@code s12}. */
    private static final String SESSION = "s";

    private static final int MAX_CHOICES = 50;
    private static final int MAX_ENTRIES = 1_000;
    private static final int MAX_PHRASE_CHARS = 20_000;

    /**
     * A phrase that holds a secret is also searched for in its redacted form, if that has this many characters besides
     * the placeholder. A shorter form would match wherever any secret was redacted.
     */
    private static final int MIN_BESIDE_SECRET = 16;

    private final MemoryLookup lookup;
    private final SessionRepository sessions;
    private final TurnRepository archive;
    private final Redactor redactor;
    private final ErasableRowRepository erasableRows;
    private final MemoryWriter memoryWriter;

    ErasureTargetReader(
            MemoryLookup lookup,
            SessionRepository sessions,
            TurnRepository archive,
            Redactor redactor,
            ErasableRowRepository erasableRows,
            MemoryWriter memoryWriter) {
        this.lookup = lookup;
        this.sessions = sessions;
        this.archive = archive;
        this.redactor = redactor;
        this.erasableRows = erasableRows;
        this.memoryWriter = memoryWriter;
    }

    /** A memory, session or passage that the request names, with the space that holds it. */
    record TargetPart(ErasureTarget target, long spaceId) {}

    List<String> phrases(ErasureRequest request) {
        return entries("phrases", request.phrases())
                .flatMap(this::forms)
                .distinct()
                .toList();
    }

    List<TargetPart> named(Caller caller, ErasurePermissions allowed, ErasureRequest request, List<Long> archiveIds) {
        return Stream.of(
                        entries("memory_ids", request.memoryIds())
                                .map(id -> memory(caller, allowed, erasable(caller, request.space(), id))),
                        entries("session_ids", request.sessionIds())
                                .map(id -> session(caller, allowed, id, FieldChecks.name("source", request.source()))),
                        archiveIds.stream().map(id -> archived(caller, allowed, id)),
                        entries("candidate_ids", request.candidateIds()).map(id -> candidate(caller, allowed, id)))
                .flatMap(part -> part)
                .toList();
    }

    /**
     * Finds a memory to erase by id or key. Throws if it is another user's published memory and the caller is not an
     * admin.
     */
    private Memory erasable(Caller caller, @Nullable String space, String idOrKey) {
        Memory memory = lookup.resolve(caller, space, idOrKey);
        memoryWriter.requireMaintainer(memory, Actor.of(caller));
        return memory;
    }

    private TargetPart memory(Caller caller, ErasurePermissions allowed, Memory memory) {
        requireIn(caller, allowed, memory.scopeRef(), "memory");
        Set<MemoryId> erasable = erasableRows.memoriesAmong(allowed.upTo(null), List.of(memory.id()));
        requireOwn(caller, allowed, memory.scopeRef(), !erasable.isEmpty());
        return new TargetPart(
                ErasureTarget.ofMemories(List.of(memory.id())),
                memory.scopeRef().spaceId());
    }

    private TargetPart session(Caller caller, ErasurePermissions allowed, String id, @Nullable String source) {
        List<Session> found = sessions.named(allowed.visibility(), id, source);
        if (found.isEmpty()) {
            sessions.named(caller.visibility(), id, source)
                    .forEach(other -> requireIn(caller, allowed, other.scopeRef(), "session"));
            throw FieldChecks.notFound("session");
        }
        if (found.size() > 1) {
            throw CairnException.conflict(
                    "ambiguous_session",
                    found.stream()
                            .limit(MAX_CHOICES)
                            .map(session -> describe(caller, session))
                            .collect(Collectors.joining(
                                    "; ",
                                    found.size() + " sessions have that id, so nothing was erased: ",
                                    ". Name the space, scope or source, or send one of these as a candidate.")));
        }
        return archived(caller, allowed, found.get(0).id());
    }

    private static String describe(Caller caller, Session session) {
        ScopeRef where = session.scopeRef();
        String space = caller.visibility().space(where.spaceId()).name();
        return "%s%d (space %s, scope %s, source %s)"
                .formatted(SESSION, session.id(), space, where.scope(), session.source());
    }

    private TargetPart archived(Caller caller, ErasurePermissions allowed, long id) {
        Session session = sessions.find(caller.visibility(), id).orElseThrow(() -> FieldChecks.notFound("session"));
        requireIn(caller, allowed, session.scopeRef(), "session");
        requireOwn(caller, allowed, session.scopeRef(), session.authorId() == caller.userId());
        return new TargetPart(
                new ErasureTarget(List.of(), List.of(), List.of(), List.of(session.id())),
                session.scopeRef().spaceId());
    }

    TargetPart candidate(Caller caller, ErasurePermissions allowed, String id) {
        if (id.matches(SESSION + "\\d{1,18}")) {
            return archived(caller, allowed, Long.parseLong(id.substring(SESSION.length())));
        }
        ErasureMatch match = ErasureMatch.parse(id)
                .orElseThrow(() -> CairnException.invalid(
                        "invalid_candidate",
                        "candidate_ids takes the ids in a receipt's candidates or matches, such as m12."));
        if (match instanceof ErasureMatch.OfMemory named) {
            return memory(
                    caller, allowed, lookup.resolve(caller, null, named.memory().toString()));
        }
        ErasureMatch.OfTurn words = (ErasureMatch.OfTurn) match;
        Turn turn = archive.turns(allowed.visibility(), List.of(words.span().turnId())).values().stream()
                .findFirst()
                .orElseThrow(() -> FieldChecks.notFound("candidate"));
        if (turn.text().length() != words.turnLength()) {
            throw CairnException.conflict(
                    "candidate_changed", "A candidate's turn has been rewritten since. Ask again for the candidates.");
        }
        Session session = sessions.find(allowed.visibility(), turn.sessionId()).orElseThrow();
        requireOwn(caller, allowed, session.scopeRef(), session.authorId() == caller.userId());
        return new TargetPart(
                ErasureTarget.ofQuotes(ErasureTarget.Quote.of(words.span(), turn.text())),
                session.scopeRef().spaceId());
    }

    private static void requireOwn(Caller caller, ErasurePermissions allowed, ScopeRef scopeRef, boolean own) {
        if (!own && allowed.ownOnly().contains(scopeRef.spaceId())) {
            throw CairnException.invalid(
                    "space_required",
                    "That holds a teammate's words. To erase it, name its space: "
                            + caller.visibility().space(scopeRef.spaceId()).name() + ".");
        }
    }

    private static void requireIn(Caller caller, ErasurePermissions allowed, ScopeRef scopeRef, String what) {
        caller.writable(scopeRef.spaceId());
        if (!allowed.spaces().contains(scopeRef.spaceId())
                || !allowed.visibility().covers(scopeRef.scope())) {
            throw CairnException.notFound(
                    what + "_not_found", "That " + what + " is outside the scope or space that you named.");
        }
    }

    /**
     * Returns the forms of a phrase to look for: as it was sent, in case a secret escaped redaction, and as redaction
     * would have stored it.
     */
    private Stream<String> forms(String sent) {
        String phrase = CleanText.of(sent);
        if (!PhraseMatcher.isUsable(phrase) || phrase.length() > MAX_PHRASE_CHARS) {
            throw CairnException.invalid(
                    "invalid_phrase",
                    "Each of phrases needs " + PhraseMatcher.MIN_LENGTH
                            + " letters or digits (2 in Chinese, Japanese or Korean), at most " + MAX_PHRASE_CHARS
                            + " characters, and no " + RemovedRanges.PLACEHOLDER + ".");
        }
        String stored = redactor.redact(phrase).text();
        return Redactor.withoutPlaceholders(stored).length() < MIN_BESIDE_SECRET
                ? Stream.of(phrase)
                : Stream.of(phrase, stored);
    }

    @Nullable
    String description(@Nullable String sent) {

        return sent == null || sent.isBlank() ? null : redactor.redact(sent).text();
    }

    private static Stream<String> entries(String field, @Nullable List<@Nullable String> sent) {
        if (sent == null) {
            return Stream.empty();
        }
        if (sent.size() > MAX_ENTRIES) {
            throw CairnException.invalid("too_many_entries", field + " may have at most " + MAX_ENTRIES + " entries.");
        }
        return sent.stream().map(entry -> FieldChecks.required("Each of " + field, entry));
    }
}
