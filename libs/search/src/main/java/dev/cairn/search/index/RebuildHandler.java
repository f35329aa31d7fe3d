package dev.cairn.search.index;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Visibility;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.index.IndexSourceRepository;
import dev.cairn.store.index.IndexSourceRepository.StoredVersion;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Runs the job that rebuilds a space's search index from its turns and memories. It replaces the entries of a few turns
 * or memories at a time, so search keeps working meanwhile.
 */
@Singleton
class RebuildHandler implements JobHandler {
    private static final int BATCH = 64;
    private static final int BATCH_BYTES = 32 << 10;

    /** The numbers of turns and versions that are done, and the ids after which the next batch starts. */
    record RebuildProgress(long turns, long versions, long afterTurn, long afterVersion) {}

    private final IndexSourceRepository sources;
    private final TurnRepository archive;
    private final SessionRepository sessions;
    private final TurnIndexer turnIndexer;
    private final MemoryIndexer memoryIndexer;

    RebuildHandler(
            IndexSourceRepository sources,
            TurnRepository archive,
            SessionRepository sessions,
            TurnIndexer turnIndexer,
            MemoryIndexer memoryIndexer) {
        this.sources = sources;
        this.archive = archive;
        this.sessions = sessions;
        this.turnIndexer = turnIndexer;
        this.memoryIndexer = memoryIndexer;
    }

    @Override
    public Stage stage() {
        return Stage.REINDEXING;
    }

    @Override
    public Effect prepare(Job job) {
        Visibility space = Visibility.ofSpace(job.spaceId());
        RebuildProgress done = job.result(RebuildProgress.class).orElse(new RebuildProgress(0, 0, 0, 0));
        List<Long> turnIds = archive.leading(sources.indexedTurns(space, done.afterTurn(), BATCH), BATCH_BYTES);
        if (!turnIds.isEmpty()) {
            return turns(space, turnIds, done);
        }
        List<StoredVersion> versions = sources.versions(space, done.afterVersion(), BATCH);
        return versions.isEmpty() ? () -> NextStep.succeed(done) : versions(versions, done);
    }

    private Effect turns(Visibility space, List<Long> turnIds, RebuildProgress done) {
        Map<Long, List<Turn>> bySession =
                archive.turns(space, turnIds).values().stream().collect(Collectors.groupingBy(Turn::sessionId));
        List<TurnIndexer.Prepared> prepared = sessions.find(space, bySession.keySet()).values().stream()
                .sorted(Comparator.comparingLong(
                        (Session session) -> session.scopeRef().id()))
                .map(session -> turnIndexer.prepare(session, Objects.requireNonNull(bySession.get(session.id()))))
                .toList();
        return () -> {
            prepared.forEach(turnIndexer::write);
            return NextStep.again(new RebuildProgress(
                    done.turns() + turnIds.size(), done.versions(), Collections.max(turnIds), done.afterVersion()));
        };
    }

    private Effect versions(List<StoredVersion> versions, RebuildProgress done) {
        List<Runnable> writes = versions.stream()
                .sorted(Comparator.comparingLong(stored -> stored.scopeRef().id()))
                .<Runnable>map(stored -> {
                    var embedding = memoryIndexer.embed(stored.version().claim());
                    return () -> memoryIndexer.index(stored.scopeRef(), stored.version(), embedding);
                })
                .toList();
        long last = versions.get(versions.size() - 1).version().id();
        return () -> {
            writes.forEach(Runnable::run);
            return NextStep.again(
                    new RebuildProgress(done.turns(), done.versions() + versions.size(), done.afterTurn(), last));
        };
    }
}
