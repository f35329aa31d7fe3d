package dev.cairn.domain.erasure;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.erasure.ErasurePermissions;
import dev.cairn.domain.erasure.ErasurePlan.Rewrite;
import dev.cairn.domain.memories.MemoryErasureRepository;
import dev.cairn.search.index.TurnIndexer;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Makes the database changes of an erasure. Needs a transaction, and the locks of the erasure's spaces. */
@Singleton
class ErasureWriter {
    private final TurnRepository archive;
    private final SessionRepository sessions;
    private final TurnSpanRepository spans;
    private final TurnIndexer indexer;
    private final MemoryErasureRepository memories;
    private final ColumnScanner columnScanner;
    private final AuditLog audit;

    ErasureWriter(
            TurnRepository archive,
            SessionRepository sessions,
            TurnSpanRepository spans,
            TurnIndexer indexer,
            MemoryErasureRepository memories,
            ColumnScanner columnScanner,
            AuditLog audit) {
        this.archive = archive;
        this.sessions = sessions;
        this.spans = spans;
        this.indexer = indexer;
        this.memories = memories;
        this.columnScanner = columnScanner;
        this.audit = audit;
    }

    /** Erases what the plan lists. Returns how many rows it changed outside the archive and the memories, by table. */
    Map<String, Integer> apply(Job job, ErasurePermissions allowed, ErasurePlan plan) {
        memories.spaces(plan.memories())
                .forEach((memory, space) -> audit.record(space, allowed.userId(), "memory.erased", memory));
        memories.remove(plan.memories());
        plan.rewrites().forEach(page -> rewrite(allowed, page));
        spans.drop(plan.sessionTurns());
        archive.purge(plan.sessionTurns());
        Map<String, Integer> counts = new TreeMap<>();
        for (Session session : plan.sessions()) {
            memories.removeDerived(session);
            counts.merge("working_memories", memories.clearNotes(session), Integer::sum);
            audit.record(session.scopeRef().spaceId(), allowed.userId(), "session.erased", session.id());
        }
        columnScanner
                .erase(allowed, plan.copiedPhrases())
                .rows()
                .forEach((table, rows) -> counts.merge(table, rows, Integer::sum));
        audit.record(job.spaceId(), allowed.userId(), "erasure.applied", job.id());
        return counts;
    }

    /**
     * Rewrites the turns, and indexes them again for keyword search. Their vectors are deleted, and made again in the
     * background.
     */
    private void rewrite(ErasurePermissions allowed, List<Rewrite> rewrites) {
        Map<Long, List<Turn>> bySession = new HashMap<>();
        for (Rewrite rewrite : rewrites) {
            Turn after = rewrite.after();
            archive.rewrite(rewrite.turn(), after.text(), after.speaker());
            spans.follow(rewrite.turn(), rewrite.cuts());
            bySession
                    .computeIfAbsent(after.sessionId(), session -> new ArrayList<>())
                    .add(after);
        }
        sessions.find(allowed.visibility(), bySession.keySet()).values().stream()
                .sorted(Comparator.comparingLong(session -> session.scopeRef().id()))
                .forEach(session -> {
                    List<Turn> indexed = bySession.getOrDefault(session.id(), List.of()).stream()
                            .filter(turn -> turn.line() <= session.indexedThrough())
                            .toList();
                    indexer.writeTerms(session, indexed);
                    audit.record(session.scopeRef().spaceId(), allowed.userId(), "session.rewritten", session.id());
                });
    }
}
