package dev.cairn.search.read;

import dev.cairn.core.error.ExceptionLogFormatter;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.redact.Redactor;
import dev.cairn.store.index.IndexView.ScopeIndex;
import dev.cairn.store.index.UsageRepository;
import dev.cairn.store.index.UsageRepository.RecordedQuery;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/**
 * Records queries and the use of memories in the background. These are only statistics, so some may be lost under
 * overload or in a crash.
 */
@Singleton
class UsageRecorder {
    private static final Logger LOG = Logger.getLogger(UsageRecorder.class);
    private static final Duration INTERVAL = Duration.ofSeconds(1);
    private static final int MAX_WAITING = 10_000;
    private static final Redactor REDACTOR = new Redactor(true);

    private record PendingQuery(ScopeIndex part, String text) {}

    private final UsageRepository records;
    private final BlockingQueue<MemoryId> uses = new ArrayBlockingQueue<>(MAX_WAITING);
    private final BlockingQueue<PendingQuery> queries = new ArrayBlockingQueue<>(MAX_WAITING);
    private final ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread thread = new Thread(work, "read-log");
        thread.setDaemon(true);
        return thread;
    });

    // Nothing waits for the repeating task, and flush lets no exception end it.
    @SuppressWarnings("FutureReturnValueIgnored")
    UsageRecorder(UsageRepository records) {
        this.records = records;
        writer.scheduleWithFixedDelay(this::flush, INTERVAL.toMillis(), INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    void used(List<MemoryId> memories) {
        memories.forEach(uses::offer);
    }

    void asked(ScopeIndex part, String text) {
        queries.offer(new PendingQuery(part, text));
    }

    @PreDestroy
    void close() {
        writer.shutdown();
        flush();
    }

    private void flush() {
        try {
            List<MemoryId> used = new ArrayList<>();
            uses.drainTo(used);
            records.addUses(used);
            List<PendingQuery> asked = new ArrayList<>();
            if (queries.drainTo(asked) > 0) {
                records.addQueries(asked.stream()
                        .map(query -> new RecordedQuery(
                                query.part().scopeRef(), query.part().erasures(), REDACTOR.redact(query.text())))
                        .toList());
            }
        } catch (RuntimeException e) {
            LOG.warnf("Some reads were not recorded. %s", ExceptionLogFormatter.trace(e));
        }
    }
}
