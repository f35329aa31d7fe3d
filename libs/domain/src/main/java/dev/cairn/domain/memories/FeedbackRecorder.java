package dev.cairn.domain.memories;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.review.Review;
import dev.cairn.core.review.ReviewReason;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Optional;

/**
 * Raises or lowers a memory's confidence by one step. At the lowest step, bad feedback sends it to review. Needs a
 * transaction.
 */
@Singleton
public class FeedbackRecorder {
    private final MemoryWriter memoryWriter;
    private final ReviewQueue queue;

    FeedbackRecorder(MemoryWriter memoryWriter, ReviewQueue queue) {
        this.memoryWriter = memoryWriter;
        this.queue = queue;
    }

    /** The memory afterwards, and its review item if it was sent there. */
    public record Rated(Memory memory, Optional<Review> review) {}

    public Rated give(Memory rated, boolean helpful, Actor actor) {
        Memory memory = memoryWriter.lock(rated);
        if (memory.status() != MemoryStatus.ACTIVE) {
            throw CairnException.conflict(
                    "memory_not_active", "This memory is " + memory.status().label() + ", so it takes no feedback.");
        }
        Confidence step = Confidence.nearest(memory.confidence());
        if (helpful) {
            double raised = (step == Confidence.LOW ? Confidence.MEDIUM : Confidence.HIGH).value();
            return new Rated(
                    memoryWriter.setConfidence(memory, Math.max(raised, memory.confidence()), actor), Optional.empty());
        }
        if (step != Confidence.LOW) {
            double lowered = (step == Confidence.HIGH ? Confidence.MEDIUM : Confidence.LOW).value();
            return new Rated(memoryWriter.setConfidence(memory, lowered, actor), Optional.empty());
        }
        // Whoever may not change the memory can ask about it, but cannot take it out of search.
        Memory doubted = (memory.decidedByPerson() && !actor.person()) || !memoryWriter.mayChange(memory, actor)
                ? memory
                : memoryWriter.setStatus(memory, MemoryStatus.CANDIDATE, Instant.now(), actor);
        Review review = queue.flag(
                doubted, ReviewReason.of("unhelpful", "It was reported as unhelpful at the lowest confidence."));
        return new Rated(memoryWriter.read(memory.scopeRef(), memory.id()), Optional.of(review));
    }
}
