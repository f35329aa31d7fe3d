package dev.cairn.domain.evolve;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.github.benmanes.caffeine.cache.Scheduler;
import dev.cairn.core.compare.CanonicalText;
import dev.cairn.core.compare.ComparedText;
import dev.cairn.core.compare.Differences;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Tier;
import dev.cairn.domain.evolve.EvolveMemoryRepository.MemoryUsage;
import dev.cairn.domain.evolve.MergePlanner.ComparedMemory;
import dev.cairn.domain.memories.MemoryWriter;
import dev.cairn.search.index.BulkSimilarMemorySearch;
import dev.cairn.store.index.SimilarEntryRepository.Match;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Compares each new or changed memory with its neighbours in the index, for duplicates and contradictions. */
@Singleton
class DuplicateAndConflictProposer implements Proposer {
    private static final int BATCH = 200;

    /** The cache holds at most this many characters of parsed text, which takes about 30 MB. */
    private static final int KEPT_CHARS = 1_000_000;

    /** A memory's text, parsed into terms and reduced to its canonical form, ready to be compared. */
    private record ParsedText(ComparedText compared, String canonical) {}

    /** Caches parsed texts, because a memory is a neighbour in many batches and parsing costs more than comparing. */
    private final LoadingCache<String, ParsedText> wordings = Caffeine.newBuilder()
            .maximumWeight(KEPT_CHARS)
            .weigher((String text, ParsedText wording) -> text.length())
            .expireAfterAccess(Duration.ofMinutes(1))
            .scheduler(Scheduler.systemScheduler())
            .build(text -> new ParsedText(MergeSimilarity.read(text), CanonicalText.of(text)));

    private final EvolveMemoryRepository candidates;
    private final MemoryRepository memories;
    private final BulkSimilarMemorySearch bulkNeighbourSearch;
    private final EvolveSettings settings;
    private final MemoryWriter memoryWriter;

    DuplicateAndConflictProposer(
            EvolveMemoryRepository candidates,
            MemoryRepository memories,
            BulkSimilarMemorySearch bulkNeighbourSearch,
            EvolveSettings settings,
            MemoryWriter memoryWriter) {
        this.memoryWriter = memoryWriter;
        this.candidates = candidates;
        this.memories = memories;
        this.bulkNeighbourSearch = bulkNeighbourSearch;
        this.settings = settings;
    }

    @Override
    public Batch find(EvolveRunContext run, long after) {
        boolean consolidating = run.request().threshold() != null;
        List<MemoryId> ids = candidates.toExamine(run.scopeRef(), consolidating, after, BATCH);
        List<Memory> changed = memories.find(run.space(), ids).values().stream()
                .sorted(Comparator.comparingLong(memory -> memory.id().value()))
                .toList();
        Map<Long, List<Match>> matches = bulkNeighbourSearch.of(run.scopeRef(), changed);
        Map<MemoryId, Memory> neighbours = memories.find(
                run.space(),
                matches.values().stream()
                        .flatMap(List::stream)
                        .map(Match::other)
                        .distinct()
                        .toList());
        Map<MemoryId, MemoryUsage> usages = candidates.usages(Stream.concat(ids.stream(), neighbours.keySet().stream())
                .distinct()
                .toList());
        MergePlanner planner = new MergePlanner(run, usages, settings.similarity());
        List<Memory> settled = new ArrayList<>();
        for (Memory memory : changed) {
            List<ComparedMemory> near = matches.getOrDefault(memory.current().id(), List.of()).stream()
                    .flatMap(match -> Stream.ofNullable(neighbours.get(match.other()))
                            .filter(other -> comparable(memory, usages)
                                    && comparable(other, usages)
                                    && !other.id().equals(memory.id()))
                            .map(other -> near(memory, other, match)))
                    .toList();
            if (planner.consider(memory, near)) {
                settled.add(memory);
            }
        }
        run.countExamined(changed.size());
        List<ProposalDraft> proposalDrafts = planner.proposalDrafts();
        return new Batch(
                () -> {
                    if (!run.request().dryRun() && !consolidating) {
                        memoryWriter.markExamined(settled);
                    }
                    return proposalDrafts;
                },
                Batch.after(ids.stream().map(MemoryId::value).toList(), BATCH));
    }

    /**
     * Returns whether the memory may be merged or flagged. It must be active, have no end date, and not be a summary.
     * Reference material is excluded because it is kept as given. A copy shared from another space is excluded because
     * it is deleted with its source, which would lose whatever was merged into it.
     */
    private static boolean comparable(Memory memory, Map<MemoryId, MemoryUsage> usages) {
        return memory.status() == MemoryStatus.ACTIVE
                && !usages.getOrDefault(memory.id(), MemoryUsage.NONE).copy()
                && memory.current().validTo() == null
                && memory.claim().tier() != Tier.REFERENCE
                && memory.claim().kind() != Kind.SUMMARY;
    }

    private ComparedMemory near(Memory memory, Memory other, Match match) {
        String text = memory.content();
        String theirs = other.content();
        ParsedText left = wordings.get(text);
        ParsedText right = wordings.get(theirs);
        double similarity = left.canonical().equals(right.canonical())
                ? 1
                : Objects.requireNonNullElseGet(match.cosine(), () -> Differences.overlap(text, theirs));
        return ComparedMemory.of(
                other, left.compared(), right.compared(), Math.min(1, Math.round(similarity * 1000) / 1000.0));
    }
}
