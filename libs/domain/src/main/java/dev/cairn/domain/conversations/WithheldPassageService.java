package dev.cairn.domain.conversations;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Session;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.search.index.TurnIndexer;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.archive.WithheldTurnRepository;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.index.IndexSourceRepository;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Shows people the passages that are withheld from agents as possible prompt injection, and releases harmless ones. */
@Singleton
public class WithheldPassageService {
    /** Only this many passages of a turn are shown, because a turn may have a thousand. */
    public static final int SHOWN_PASSAGES = 10;

    private final WithheldTurnRepository withheld;
    private final SessionRepository sessions;
    private final TurnRepository archive;
    private final IndexSourceRepository index;
    private final TurnIndexer indexer;
    private final AuditLog audit;

    WithheldPassageService(
            WithheldTurnRepository withheld,
            SessionRepository sessions,
            TurnRepository archive,
            IndexSourceRepository index,
            TurnIndexer indexer,
            AuditLog audit) {
        this.withheld = withheld;
        this.sessions = sessions;
        this.archive = archive;
        this.index = index;
        this.indexer = indexer;
        this.audit = audit;
    }

    /**
     * A turn with withheld passages. {@code passages} holds the first few, and {@code passageCount} counts them all.
     */
    public record WithheldTurn(
            long archiveId,
            int line,
            String space,
            Scope scope,
            String sessionId,
            Role role,
            Instant at,
            List<String> passages,
            int passageCount) {}

    public Page<WithheldTurn> list(Caller caller, Visibility visibility, PageRequest page) {

        return withheld.page(visibility, caller.userId(), page)
                .map(entries -> entries.stream()
                        .flatMap(entry -> sessions.find(visibility, entry.sessionId()).stream()
                                .flatMap(session -> describe(visibility, session, entry.line())))
                        .toList());
    }

    /** Whether the session is the caller's own, or in a space that the caller administers. */
    public static boolean isOwner(Caller caller, Session session) {
        return session.authorId() == caller.userId()
                || caller.visibility()
                        .space(session.scopeRef().spaceId())
                        .role()
                        .includes(SpaceRole.ADMIN);
    }

    /** Lets agents see all the withheld passages of one turn. Does nothing if the turn has none. */
    @Transactional
    public void release(Caller caller, long sessionId, int line) {
        Visibility visibility = caller.visibility();
        Session session = sessions.find(visibility, sessionId).orElseThrow(() -> FieldChecks.notFound("session"));
        caller.writable(session.scopeRef().spaceId());
        caller.requirePerson("release a withheld passage");
        if (!isOwner(caller, session)) {
            throw CairnException.forbidden(
                    "not_owner", "Only the conversation's author or an admin of its space can release a passage.");
        }
        if (line > session.turnCount()) {
            throw FieldChecks.notFound("turn");
        }
        if (!index.withheldLines(visibility, sessionId, line, line).isEmpty()) {
            Session locked = withheld.release(session, line);
            indexer.writeTerms(locked, archive.lines(visibility, sessionId, line, line));
            audit.record(session.scopeRef().spaceId(), caller.userId(), "session.turn_released", sessionId);
        }
    }

    private Stream<WithheldTurn> describe(Visibility visibility, Session session, int line) {
        return archive.withoutHiddenWords(visibility, archive.ids(session.id(), line, line))
                .map(turn -> {
                    List<String> passages = TurnIndexer.plantedPassages(turn.text());
                    return new WithheldTurn(
                            session.id(),
                            line,
                            visibility.space(session.scopeRef().spaceId()).name(),
                            session.scopeRef().scope(),
                            session.externalId(),
                            turn.role(),
                            turn.at(),
                            passages.stream().limit(SHOWN_PASSAGES).toList(),
                            passages.size());
                });
    }
}
