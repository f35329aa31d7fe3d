package dev.cairn.domain.conversations;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Visibility;
import dev.cairn.search.index.TurnIndexer;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnRepository;
import jakarta.inject.Singleton;
import java.util.List;

/** Makes a session's next batch of turns searchable, starting after its last indexed turn. */
@Singleton
public class SessionIndexer {
    /**
     * Turns that are ready to index, up to the line number {@code through}. Run {@code write} in the job's transaction.
     */
    public record Batch(int through, Runnable write) {}

    private final SessionRepository sessions;
    private final TurnRepository archive;
    private final TurnIndexer indexer;

    SessionIndexer(SessionRepository sessions, TurnRepository archive, TurnIndexer indexer) {
        this.sessions = sessions;
        this.archive = archive;
        this.indexer = indexer;
    }

    /**
     * Analyses the next turns, up to {@code lastLine} and about {@code bytes} of text, and embeds them unless
     * {@code deferVectors} is set. Call it with no transaction open.
     */
    public Batch prepare(Session session, int lastLine, int bytes, boolean deferVectors) {
        int first = session.indexedThrough() + 1;
        int through = archive.lastLineWithin(session.id(), first, lastLine, bytes);
        List<Turn> turns =
                archive.lines(Visibility.ofSpace(session.scopeRef().spaceId()), session.id(), first, through);
        TurnIndexer.Prepared prepared =
                deferVectors ? indexer.prepareTerms(session, turns) : indexer.prepare(session, turns);
        return new Batch(through, () -> {
            indexer.write(prepared);
            sessions.markIndexed(session, through);
        });
    }
}
