package dev.cairn.memory.ledger;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.review.Review;
import dev.cairn.memory.intake.Lookalikes;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.review.ReviewRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Keeps a near miss in review for as long as it has a rival, though the one that it was flagged against leaves. */
@Singleton
class Rivals {
    private final ReviewRepository reviews;
    private final MemoryRepository memories;
    private final Lookalikes lookalikes;

    Rivals(ReviewRepository reviews, MemoryRepository memories, Lookalikes lookalikes) {
        this.reviews = reviews;
        this.memories = memories;
        this.lookalikes = lookalikes;
    }

    /** Sets each item that was raised against the memory against another rival, and withdraws the rest. */
    void leave(Memory leaving) {
        Visibility space = Visibility.ofSpace(leaving.shelf().spaceId());
        for (Review item : reviews.nearMissesOf(leaving.id())) {
            Memory flagged = memories.find(space, item.memoryId()).orElseThrow();
            List<MemoryId> compared = reviews.comparedWith(flagged.id());
            List<Memory> others = lookalikes.near(flagged.shelf(), flagged.claim(), Optional.empty()).stream()
                    .filter(other -> !other.id().equals(flagged.id()) && !compared.contains(other.id()))
                    .toList();
            Lookalikes.nearMiss(flagged.claim(), others).ifPresent(doubt -> reviews.restate(item.id(), doubt));
        }
        reviews.withdrawAbout(leaving.id());
    }
}
