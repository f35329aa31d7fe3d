package dev.cairn.domain.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.review.ReviewAction;
import dev.cairn.domain.Fixture;
import dev.cairn.domain.memories.MemoryLookup;
import dev.cairn.domain.memories.WriteResult;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ReviewServiceTest {
    @Inject
    Fixture fixture;

    @Inject
    ReviewService reviews;

    @Inject
    MemoryLookup lookup;

    @Test
    void aDoubtfulMemoryWaitsUntilItIsApproved() {
        Caller ann = fixture.newUser();
        WriteResult held = fixture.remember(ann, """
                {"scope": "global", "content": "The wheel may need a new belt.", "confidence": "0.2"}""");
        String id = String.valueOf(held.memoryId().value());
        assertThat(lookup.resolve(ann, null, id).status()).isEqualTo(MemoryStatus.CANDIDATE);

        fixture.inTransaction(
                () -> reviews.resolve(ann, reviews.find(ann, held.reviewId().toString()), ReviewAction.APPROVE, null));

        assertThat(lookup.resolve(ann, null, id).status()).isEqualTo(MemoryStatus.ACTIVE);
    }
}
