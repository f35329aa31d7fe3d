package dev.cairn.domain.distillation;

import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Version;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.domain.distillation.MemoryRelationJudge.Impact;
import dev.cairn.domain.llm.LlmCallAccount;
import dev.cairn.domain.memories.MemoryWriter;
import dev.cairn.domain.memories.ReviewQueue;
import dev.cairn.domain.memories.SimilarMemoryFinder;
import dev.cairn.domain.memories.SimilarMemoryFinder.SimilarMemory;
import dev.cairn.models.llm.LlmFailure;
import dev.cairn.models.llm.LlmFailure.Remedy;
import dev.cairn.search.index.MemoryIndexer;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Asks the LLM to recheck the memories that may depend on a changed fact. Its own changes trigger no more checks. */
@Singleton
class DependentMemoryRecheckHandler implements JobHandler {
    /**
     * How many similar memories to fetch. It is high because a procedure may depend on a fact and share few of its
     * words.
     */
    private static final int SEARCHED = 30;

    private static final int CHECKED = 12;

    /**
     * If the LLM would end more memories than this for one change, it has probably misread the task, and a person
     * decides.
     */
    private static final int MAX_INVALIDATED = 3;

    private final LlmRetryPolicy retryPolicy;
    private final MemoryRepository memories;
    private final MemoryWriter memoryWriter;
    private final MemoryIndexer indexer;
    private final ReviewQueue queue;
    private final SimilarMemoryFinder similarMemories;
    private final MemoryRelationJudge llmJudge;

    DependentMemoryRecheckHandler(
            LlmRetryPolicy retryPolicy,
            MemoryRepository memories,
            MemoryWriter memoryWriter,
            MemoryIndexer indexer,
            ReviewQueue queue,
            SimilarMemoryFinder similarMemories,
            MemoryRelationJudge llmJudge) {
        this.llmJudge = llmJudge;
        this.similarMemories = similarMemories;
        this.queue = queue;
        this.indexer = indexer;
        this.memoryWriter = memoryWriter;
        this.memories = memories;
        this.retryPolicy = retryPolicy;
    }

    @Override
    public Stage stage() {
        return Stage.PROPAGATING;
    }

    @Override
    public Effect prepare(Job job) {
        try {
            return LlmRetryPolicy.finishing(ask(job));
        } catch (LlmFailure failure) {
            return failure.reason().remedy() == Remedy.DO_WITHOUT
                    ? () -> NextStep.succeed(Result.NOTHING)
                    : retryPolicy.waitOrRetry(failure);
        }
    }

    /** The job's input: version {@code before} of the memory stopped being true at the time {@code at}. */
    record Input(MemoryId memory, long before, Instant at) {}

    /** The job's result: the dependents that were archived, flagged for review and left alone. */
    public record Result(List<MemoryId> invalidated, List<MemoryId> flagged, List<MemoryId> unaffected) {
        public static final Result NOTHING = new Result(List.of(), List.of(), List.of());
    }

    /** Asks the LLM. The supplier runs in the job's transaction, and is empty if the fact has changed again. */
    private Supplier<Optional<Result>> ask(Job job) {
        Input input = job.input(Input.class);
        Optional<Memory> found = memories.find(Visibility.ofSpace(job.spaceId()), input.memory())
                .filter(memory -> memory.status() != MemoryStatus.DELETED);
        Optional<Claim> before = found.flatMap(memory -> replaced(memory, input));
        List<Memory> dependents = before.map(claim -> dependents(found.orElseThrow(), claim, input.at()))
                .orElse(List.of());
        if (dependents.isEmpty()) {
            return () -> Optional.of(Result.NOTHING);
        }
        Memory changed = found.orElseThrow();
        String after = changed.status() == MemoryStatus.ACTIVE ? changed.content() : null;
        Map<Long, Impact> impacts = llmJudge.impacts(
                LlmCallAccount.of(job).asOwnWork(changed.scopeRef()),
                before.orElseThrow().content(),
                after,
                dependents);
        return () -> isAsItWas(changed, memoryWriter.lock(changed))
                ? Optional.of(apply(input, dependents, impacts))
                : Optional.empty();
    }

    /** Returns the memory's content from before the change, or empty if the change has been undone since. */
    private Optional<Claim> replaced(Memory memory, Input input) {
        return memoryWriter.history(memory).stream()
                .filter(version -> version.id() == input.before())
                .map(Version::claim)
                .filter(claim -> memory.status() != MemoryStatus.ACTIVE
                        || !claim.content().equals(memory.content()))
                .findFirst();
    }

    /**
     * Finds the memories that may depend on the changed fact: those on the same topic, and any procedure that the
     * search returns. It leaves out episodes, and memories that became valid at or after the change.
     */
    private List<Memory> dependents(Memory changed, Claim before, Instant at) {
        return similarMemories.rated(changed.scopeRef(), before, indexer.embed(before), SEARCHED).stream()
                .filter(near -> near.close() || near.memory().claim().kind() == Kind.PROCEDURE)
                .map(SimilarMemory::memory)
                .filter(memory ->
                        !memory.id().equals(changed.id()) && memory.claim().kind() != Kind.EPISODE)
                .filter(memory -> memory.current().validFrom().isBefore(at))
                .limit(CHECKED)
                .toList();
    }

    private Result apply(Input input, List<Memory> dependents, Map<Long, Impact> impacts) {
        boolean credible =
                impacts.values().stream().filter(Impact.INVALIDATED::equals).count() <= MAX_INVALIDATED;
        List<MemoryId> invalidated = new ArrayList<>();
        List<MemoryId> flagged = new ArrayList<>();
        List<MemoryId> unaffected = new ArrayList<>();
        for (Memory shown : dependents) {
            Memory memory = memoryWriter.read(shown.scopeRef(), shown.id());
            Impact impact = impacts.getOrDefault(memory.id().value(), Impact.NEEDS_REVISION);
            if (impact == Impact.UNAFFECTED || !isAsItWas(shown, memory)) {
                unaffected.add(memory.id());
            } else if (impact == Impact.INVALIDATED && credible && mayEnd(memory)) {
                memoryWriter.retire(memory, input.at(), Actor.CAIRN);
                invalidated.add(memory.id());
            } else {
                queue.flag(
                        memory,
                        ReviewReason.of(
                                "dependent", "It may rest on memory " + input.memory() + ", which has changed."));
                flagged.add(memory.id());
            }
        }
        return new Result(invalidated, flagged, unaffected);
    }

    private boolean mayEnd(Memory memory) {
        return !memory.decidedByPerson()
                && !memoryWriter.isPublication(memory)
                && MemoryRelationJudge.seesAllOf(memory.content());
    }

    private static boolean isAsItWas(Memory then, Memory now) {
        return then.latestVersion() == now.latestVersion() && then.status() == now.status();
    }
}
