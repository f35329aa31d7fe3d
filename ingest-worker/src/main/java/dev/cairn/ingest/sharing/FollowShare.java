package dev.cairn.ingest.sharing;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.sharing.Share;
import dev.cairn.core.text.Times;
import dev.cairn.memory.ledger.MemoryLedger;
import dev.cairn.memory.sharing.Copier;
import dev.cairn.search.index.Embedding;
import dev.cairn.search.index.MemoryIndexer;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.Jobs;
import dev.cairn.store.jobs.Next;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.sharing.Shares;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies a newly shared scope to its team a batch at a time, or follows one memory that has changed. */
@Singleton
class FollowShare implements JobHandler {
    private static final int BATCH = 16;

    /** How many sources had each outcome, and the id to go on after. */
    record Progress(long shareId, Map<String, Integer> outcomes, long after) {}

    private final Shares shares;
    private final MemoryRepository memories;
    private final MemoryLedger ledger;
    private final MemoryIndexer indexer;
    private final Copier copier;
    private final Jobs jobs;

    FollowShare(
            Shares shares,
            MemoryRepository memories,
            MemoryLedger ledger,
            MemoryIndexer indexer,
            Copier copier,
            Jobs jobs) {
        this.shares = shares;
        this.memories = memories;
        this.ledger = ledger;
        this.indexer = indexer;
        this.copier = copier;
        this.jobs = jobs;
    }

    @Override
    public Stage stage() {
        return Stage.SHARING;
    }

    @Override
    public Effect prepare(Job job) {
        Shares.Input input = job.input(Shares.Input.class);
        Progress done = job.result(Progress.class).orElse(new Progress(input.share(), Map.of(), 0));
        Optional<Share> running = shares.hold(input.share());
        List<Memory> sources = running.map(share -> sources(share, input.memory(), done.after()))
                .orElse(List.of());
        List<Optional<Embedding>> embeddings = sources.stream()
                .map(source -> Share.covers(running.orElseThrow().source(), source, Times.now())
                        ? indexer.embed(source.claim())
                        : Optional.<Embedding>empty())
                .toList();
        return () -> {
            Optional<Share> share = shares.hold(input.share());
            if (share.isEmpty() || sources.isEmpty()) {
                return Next.succeed(done);
            }
            Instant began = Times.now();
            Map<String, Integer> outcomes = new TreeMap<>(done.outcomes());
            for (int i = 0; i < sources.size(); i++) {
                outcomes.merge(
                        copier.follow(share.get(), sources.get(i), embeddings.get(i))
                                .label(),
                        1,
                        Integer::sum);
            }
            Progress progress = new Progress(
                    input.share(),
                    outcomes,
                    sources.get(sources.size() - 1).id().value());
            if (input.memory() != null) {
                return nextChange(sources.get(0), began)
                        .map(FollowShare::waitUntil)
                        .orElse(Next.succeed(progress));
            }
            sources.stream()
                    .filter(source -> nextChange(source, began).isPresent())
                    .forEach(source -> jobs.enqueue(
                            job.spaceId(), job.userId(), new Shares.Input(input.share(), source.id()).work()));
            return Next.again(progress);
        };
    }

    private List<Memory> sources(Share share, @Nullable MemoryId changed, long after) {
        return changed == null
                ? shares.concerned(share.source(), after, BATCH)
                : memories.find(Visibility.ofSpace(share.source().spaceId()), changed).stream()
                        .toList();
    }

    /** A version that is dated ahead begins with no write that a trigger could notice. A copy expires by itself. */
    private Optional<Instant> nextChange(Memory source, Instant after) {
        return ledger.history(source).stream()
                .flatMap(version -> Stream.of(version.validFrom(), version.validTo()))
                .filter(Objects::nonNull)
                .filter(after::isBefore)
                .min(Comparator.naturalOrder());
    }

    private static Next waitUntil(Instant time) {
        return Next.postpone(
                Duration.between(Instant.now(), time).plusSeconds(1),
                new Job.Cause("dated_ahead", "The memory has a version that begins or ends later."));
    }
}
