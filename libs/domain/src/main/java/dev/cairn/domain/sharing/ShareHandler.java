package dev.cairn.domain.sharing;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.sharing.Share;
import dev.cairn.core.text.Times;
import dev.cairn.domain.memories.MemoryWriter;
import dev.cairn.search.index.Embedding;
import dev.cairn.search.index.MemoryIndexer;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.JobRepository;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.memory.MemoryRepository;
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

/**
 * Runs the job that copies a newly shared scope's memories to a team space, a few at a time, or that updates the team's
 * copy of one changed memory.
 */
@Singleton
class ShareHandler implements JobHandler {
    private static final int BATCH = 16;

    /** The job's progress: the number of memories with each outcome, and the id of the last memory handled. */
    record Progress(long shareId, Map<String, Integer> outcomes, long after) {}

    private final ShareRepository shares;
    private final MemoryRepository memories;
    private final MemoryWriter memoryWriter;
    private final MemoryIndexer indexer;
    private final ShareCopier shareCopier;
    private final JobRepository jobs;

    ShareHandler(
            ShareRepository shares,
            MemoryRepository memories,
            MemoryWriter memoryWriter,
            MemoryIndexer indexer,
            ShareCopier shareCopier,
            JobRepository jobs) {
        this.shares = shares;
        this.memories = memories;
        this.memoryWriter = memoryWriter;
        this.indexer = indexer;
        this.shareCopier = shareCopier;
        this.jobs = jobs;
    }

    @Override
    public Stage stage() {
        return Stage.SHARING;
    }

    @Override
    public Effect prepare(Job job) {
        ShareRepository.Input input = job.input(ShareRepository.Input.class);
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
                return NextStep.succeed(done);
            }
            Instant began = Times.now();
            Map<String, Integer> outcomes = new TreeMap<>(done.outcomes());
            for (int i = 0; i < sources.size(); i++) {
                outcomes.merge(
                        shareCopier
                                .updateCopy(share.get(), sources.get(i), embeddings.get(i))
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
                        .map(ShareHandler::waitUntil)
                        .orElse(NextStep.succeed(progress));
            }
            sources.stream()
                    .filter(source -> nextChange(source, began).isPresent())
                    .forEach(source -> jobs.enqueue(
                            job.spaceId(), job.userId(), new ShareRepository.Input(input.share(), source.id()).work()));
            return NextStep.again(progress);
        };
    }

    private List<Memory> sources(Share share, @Nullable MemoryId changed, long after) {
        return changed == null
                ? shares.memoriesToSync(share.source(), after, BATCH)
                : memories.find(Visibility.ofSpace(share.source().spaceId()), changed).stream()
                        .toList();
    }

    /**
     * Returns the next time at which one of the memory's versions begins or ends, if any. The job must run again then,
     * because nothing is written at that moment that would start a new job.
     */
    private Optional<Instant> nextChange(Memory source, Instant after) {
        return memoryWriter.history(source).stream()
                .flatMap(version -> Stream.of(version.validFrom(), version.validTo()))
                .filter(Objects::nonNull)
                .filter(after::isBefore)
                .min(Comparator.naturalOrder());
    }

    private static NextStep waitUntil(Instant time) {
        return NextStep.postpone(
                Duration.between(Instant.now(), time).plusSeconds(1),
                new Job.Cause("dated_ahead", "The memory has a version that begins or ends later."));
    }
}
