package dev.cairn.domain.distillation;

import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.domain.distillation.NearMissResolver.Result;
import dev.cairn.domain.distillation.NearMissResolver.Settlement;
import dev.cairn.domain.distillation.ReconcileDecision.Action;
import dev.cairn.domain.llm.LlmAccount;
import dev.cairn.domain.memories.MemoryWriter;
import dev.cairn.domain.memories.NeighbourFinder;
import dev.cairn.domain.memories.ReviewQueue;
import dev.cairn.domain.memories.ReviewRepository;
import dev.cairn.search.index.MemoryIndexer;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** After a claim is approved in review, asks the LLM whether it replaces a similar memory, and ends that one. */
@Singleton
class ApprovalReconciler {
    static final String KIND = "approval";

    private static final int NEIGHBOURS = 5;

    private final MemoryRepository memories;
    private final MemoryIndexer indexer;
    private final NeighbourFinder neighbourFinder;
    private final MemoryWriter memoryWriter;
    private final ReviewQueue queue;
    private final ReviewRepository reviews;
    private final LlmJudge llmJudge;

    ApprovalReconciler(
            MemoryRepository memories,
            MemoryIndexer indexer,
            NeighbourFinder neighbourFinder,
            MemoryWriter memoryWriter,
            ReviewQueue queue,
            ReviewRepository reviews,
            LlmJudge llmJudge) {
        this.memories = memories;
        this.indexer = indexer;
        this.neighbourFinder = neighbourFinder;
        this.memoryWriter = memoryWriter;
        this.queue = queue;
        this.reviews = reviews;
        this.llmJudge = llmJudge;
    }

    record Input(MemoryId memory) {}

    /** Asks the LLM. The supplier runs in the job's transaction, and is empty if a memory has changed meanwhile. */
    Supplier<Optional<Result>> prepare(Job job) {
        Visibility space = Visibility.ofSpace(job.spaceId());
        Memory approved = memories.find(space, job.input(Input.class).memory()).orElse(null);
        if (approved == null || approved.status() != MemoryStatus.ACTIVE) {
            return () -> Optional.of(new Result(Settlement.ALREADY_CLOSED));
        }
        List<Memory> near = neighbourFinder.closeTo(approved, indexer.embed(approved.claim()), NEIGHBOURS);
        if (near.isEmpty()) {
            return () -> Optional.of(new Result(Settlement.BOTH_STAND));
        }
        LlmJudge.Case question =
                new LlmJudge.Case(approved.claim().content(), approved.current().validFrom(), near);
        ReconcileDecision decision = llmJudge.rule(LlmAccount.of(job).asOwnWork(approved.scopeRef()), List.of(question))
                .get(0);
        Memory other = decision.among(near).orElse(near.get(0));
        return () -> memoryWriter.lock(approved).equals(approved)
                        && memories.find(space, other.id()).equals(Optional.of(other))
                ? Optional.of(new Result(settle(approved, other, decision, Actor.machineFor(job.userId()))))
                : Optional.empty();
    }

    private Settlement settle(Memory approved, Memory other, ReconcileDecision decision, Actor actor) {
        if (decision.action() == Action.ADD || decision.action() == Action.NOOP) {
            return Settlement.BOTH_STAND;
        }
        Instant since = approved.current().validFrom();
        boolean replaces = decision.action() != Action.CONFLICT
                && decision.among(List.of(other)).isPresent()
                && !since.isBefore(other.current().validFrom())
                && !other.decidedByPerson()
                && !memoryWriter.isPublication(other)
                && (approved.decidedByPerson()
                        ? LlmJudge.seesAllOf(other.claim().content())
                        : DecisionApplier.mayReplace(
                                approved.claim(), approved.current().completeness(), other));
        if (replaces) {
            memoryWriter.retire(other, since, actor);
            return Settlement.SUPERSEDED;
        }
        if (reviews.pendingOn(approved).isEmpty()) {
            queue.flag(
                    approved,
                    ReviewReason.of("conflict", "It may contradict memory " + other.id() + ".")
                            .against(other.id()));
        }
        return Settlement.LEFT_FOR_REVIEW;
    }
}
