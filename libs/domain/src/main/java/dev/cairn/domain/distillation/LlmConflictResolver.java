package dev.cairn.domain.distillation;

import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.review.Review;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.core.text.Labelled;
import dev.cairn.domain.distillation.LlmConflictResolver.Result;
import dev.cairn.domain.distillation.LlmConflictResolver.Settlement;
import dev.cairn.domain.distillation.ReconcileDecision.Action;
import dev.cairn.domain.llm.LlmCallAccount;
import dev.cairn.domain.memories.MemoryWriter;
import dev.cairn.domain.memories.ReviewQueue;
import dev.cairn.domain.memories.ReviewRepository;
import dev.cairn.domain.memories.ReviewResolver;
import dev.cairn.domain.memories.SimilarMemoryFinder;
import dev.cairn.search.index.MemoryIndexer;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Asks the LLM whether a newly stored memory replaces a similar one. It is used for a memory that was approved in
 * review, and for a near miss: a memory that was flagged because it differs from another only in a number, name or
 * negation. If the LLM cannot tell, a person decides.
 */
@Singleton
class LlmConflictResolver {
    static final String NEAR_MISS_JOB = "near_miss";
    static final String APPROVAL_JOB = "approval";

    private static final int NEIGHBOURS = 5;

    private final ReviewRepository reviews;
    private final MemoryRepository memories;
    private final MemoryWriter memoryWriter;
    private final ReviewQueue queue;
    private final ReviewResolver reviewResolver;
    private final MemoryRelationJudge llmJudge;
    private final MemoryIndexer indexer;
    private final SimilarMemoryFinder similarMemories;

    LlmConflictResolver(
            ReviewRepository reviews,
            MemoryRepository memories,
            MemoryWriter memoryWriter,
            ReviewQueue queue,
            ReviewResolver reviewResolver,
            MemoryRelationJudge llmJudge,
            MemoryIndexer indexer,
            SimilarMemoryFinder similarMemories) {
        this.similarMemories = similarMemories;
        this.indexer = indexer;
        this.reviews = reviews;
        this.memories = memories;
        this.memoryWriter = memoryWriter;
        this.queue = queue;
        this.reviewResolver = reviewResolver;
        this.llmJudge = llmJudge;
    }

    record NearMissInput(long review) {}

    record ApprovalInput(MemoryId memory) {}

    /** How the possible conflict between two memories was resolved. */
    public enum Settlement implements Labelled {
        BOTH_STAND,
        SUPERSEDED,
        LEFT_FOR_REVIEW,
        ALREADY_CLOSED
    }

    public record Result(Settlement settlement) {}

    /** A review item with its two memories. It is read twice and compared, to detect a change during the LLM call. */
    private record Pair(Review review, Memory written, Memory other) {}

    /**
     * Asks about a near miss. The supplier runs in the job's transaction, and is empty if either memory has changed.
     */
    Supplier<Optional<Result>> prepareNearMiss(Job job) {
        Optional<Pair> open = pendingPair(job);
        if (open.isEmpty()) {
            return () -> Optional.of(new Result(Settlement.ALREADY_CLOSED));
        }
        Pair pair = open.get();
        Memory written = pair.written();
        ReconcileDecision decision = ask(job, written, List.of(pair.other()));
        return () -> {
            memoryWriter.lock(written);
            return pendingPair(job)
                    .filter(pair::equals)
                    .map(same -> new Result(settleNearMiss(pair, decision, Actor.machineFor(job.userId()))));
        };
    }

    private Settlement settleNearMiss(Pair pair, ReconcileDecision decision, Actor actor) {
        Memory written = pair.written();
        Memory other = pair.other();
        if (decision.action() == Action.ADD) {
            queue.withdraw(pair.review());
            return Settlement.BOTH_STAND;
        }
        // A near miss differs in a number, name or negation, so an LLM verdict of "same fact" is not accepted.
        boolean displaces = decision.action() == Action.UPDATE || decision.action() == Action.DELETE;
        if (!displaces || decision.among(List.of(other)).isEmpty() || !mayReplace(written, other)) {
            return Settlement.LEFT_FOR_REVIEW;
        }
        if (decision.action() == Action.UPDATE && !written.keyGiven()) {
            reviewResolver.supersedeByDate(pair.review(), actor);
            return Settlement.SUPERSEDED;
        }
        Instant since = written.current().validFrom();
        if (since.isBefore(other.current().validFrom())) {
            return Settlement.LEFT_FOR_REVIEW;
        }
        queue.withdraw(pair.review());
        memoryWriter.retire(other, since, actor);
        return Settlement.SUPERSEDED;
    }

    /**
     * Returns whether the LLM may replace {@code other} with {@code written}. It may not if both have keys that their
     * writers chose, if a person decided on either, if either is published, or if {@link DecisionApplier#mayReplace}
     * refuses.
     */
    private boolean mayReplace(Memory written, Memory other) {
        return !(written.keyGiven() && other.keyGiven())
                && !written.decidedByPerson()
                && !other.decidedByPerson()
                && !memoryWriter.isPublication(written)
                && !memoryWriter.isPublication(other)
                && DecisionApplier.mayReplace(written.claim(), written.current().completeness(), other);
    }

    private Optional<Pair> pendingPair(Job job) {
        Visibility space = Visibility.ofSpace(job.spaceId());
        return reviews.find(space, job.input(NearMissInput.class).review())
                .filter(review -> review.status() == Review.Status.PENDING)
                .flatMap(review -> memories.find(space, review.memoryId())
                        .flatMap(written -> Optional.ofNullable(review.doubt().related())
                                .flatMap(id -> memories.find(space, id))
                                .map(other -> new Pair(review, written, other))))
                .filter(pair -> pair.written().status() == MemoryStatus.ACTIVE
                        && pair.other().status() == MemoryStatus.ACTIVE);
    }

    /**
     * Asks about an approved memory. The supplier runs in the job's transaction, and is empty if a memory has changed.
     */
    Supplier<Optional<Result>> prepareApproval(Job job) {
        Visibility space = Visibility.ofSpace(job.spaceId());
        Memory approved =
                memories.find(space, job.input(ApprovalInput.class).memory()).orElse(null);
        if (approved == null || approved.status() != MemoryStatus.ACTIVE) {
            return () -> Optional.of(new Result(Settlement.ALREADY_CLOSED));
        }
        List<Memory> near = similarMemories.closeTo(approved, indexer.embed(approved.claim()), NEIGHBOURS);
        if (near.isEmpty()) {
            return () -> Optional.of(new Result(Settlement.BOTH_STAND));
        }
        ReconcileDecision decision = ask(job, approved, near);
        Memory other = decision.among(near).orElse(near.get(0));
        return () -> memoryWriter.lock(approved).equals(approved)
                        && memories.find(space, other.id()).equals(Optional.of(other))
                ? Optional.of(new Result(settleApproval(approved, other, decision, Actor.machineFor(job.userId()))))
                : Optional.empty();
    }

    private Settlement settleApproval(Memory approved, Memory other, ReconcileDecision decision, Actor actor) {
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
                        ? MemoryRelationJudge.seesAllOf(other.content())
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

    private ReconcileDecision ask(Job job, Memory memory, List<Memory> neighbours) {
        MemoryRelationJudge.ClaimWithNeighbours question = new MemoryRelationJudge.ClaimWithNeighbours(
                memory.content(), memory.current().validFrom(), neighbours);
        return llmJudge.decide(LlmCallAccount.of(job).asOwnWork(memory.scopeRef()), List.of(question))
                .get(0);
    }
}
