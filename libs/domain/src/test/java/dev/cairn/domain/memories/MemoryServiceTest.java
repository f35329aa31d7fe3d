package dev.cairn.domain.memories;

import static dev.cairn.domain.Fixture.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Tier;
import dev.cairn.core.review.Review;
import dev.cairn.core.review.ReviewAction;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.Fixture;
import dev.cairn.domain.review.ReviewService;
import dev.cairn.domain.review.ReviewView;
import dev.cairn.store.Database;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class MemoryServiceTest {
    private static final String GAS = """
            {"scope": "repo:kiln", "key": "fuel", "content": "The kiln burns 2 kinds of fuel."}""";

    @Inject
    ReviewService reviews;

    @Inject
    Fixture fixture;

    @Inject
    MemoryLookup lookup;

    @Inject
    MemoryViewService views;

    @Inject
    MemoryService memories;

    @Inject
    Database database;

    @Test
    void writingAKeyAgainMakesAVersionAndKeepsWhatIsNotGiven() {
        Caller ann = fixture.newUser();
        fixture.remember(ann, """
                {"scope": "repo:kiln", "key": "glaze", "tier": "pinned", "content": "Glaze is fired at cone six."}""");

        WriteResult second = fixture.remember(ann, """
                {"scope": "repo:kiln", "key": "glaze", "content": "Glaze is fired at cone ten."}""");

        Memory memory = lookup.resolve(ann, null, "glaze");
        assertThat(second.outcome()).isEqualTo(WriteResult.Outcome.UPDATED);
        assertThat(memory.claim().tier()).isEqualTo(Tier.PINNED);
        assertThat(views.history(ann, memory)).hasSize(2);
    }

    @Test
    void aWriteEndsWhatItSupersedesAndAPersonCanUndoThat() {
        Caller ann = fixture.newUser();
        fixture.remember(ann, GAS);

        WriteResult written = fixture.remember(ann, """
                {"scope": "repo:kiln", "content": "The kiln burns 3 kinds of fuel.", "supersedes": ["fuel"]}""");

        assertThat(written.reviewId()).isNull();
        Memory ended = lookup.resolve(ann, null, "fuel");
        assertThat(ended.status()).isEqualTo(MemoryStatus.ARCHIVED);
        assertThat(ended.current().validTo()).isNotNull();
        assertThat(fixture.inTransaction(() -> memories.setStatus(ann, ended, MemoryStatus.ACTIVE, null))
                        .current()
                        .validTo())
                .isNull();
    }

    @Test
    void aSuccessorThatBeginsLaterLeavesTheMemoryUntilThen() {
        Caller ann = fixture.newUser();
        fixture.remember(ann, GAS);

        fixture.remember(ann, """
                {"scope": "repo:kiln", "content": "We fire with electricity.", "valid_from": "2999-01-01", "supersedes": ["fuel"]}""");

        Memory memory = lookup.resolve(ann, null, "fuel");
        assertThat(memory.status()).isEqualTo(MemoryStatus.ACTIVE);
        assertThat(memory.claim().expiresAt()).isEqualTo("2999-01-01T00:00:00Z");
    }

    @Test
    void aNameFromAnotherScopeOrUserIsAnErrorThatStoresNothing() {
        Caller ann = fixture.newUser();
        fixture.remember(ann, GAS);
        String others = String.valueOf(fixture.remember(fixture.newUser(), GAS).memoryId());

        for (String name : List.of("fuel", others)) {
            assertThatThrownBy(() -> fixture.remember(ann, """
                    {"scope": "repo:wheel", "content": "The wheel is electric.", "supersedes": ["%s"]}""".formatted(name)))
                    .isInstanceOfSatisfying(
                            CairnException.class,
                            refusal -> assertThat(refusal.detail()).contains("supersedes", name));
        }
        assertThat(fixture.export(ann)).doesNotContain("wheel");
    }

    @Test
    void aHeldWriteEndsNothingUntilItIsApproved() {
        Caller ann = fixture.newUser();
        fixture.remember(ann, GAS);
        WriteResult held = fixture.remember(ann, """
                {"scope": "repo:kiln", "content": "We fire with electricity.", "confidence": "low", "supersedes": ["fuel"]}""");
        assertThat(lookup.resolve(ann, null, "fuel").status()).isEqualTo(MemoryStatus.ACTIVE);
        assertThat(fixture.export(ann)).contains("\"ends\":[\"");

        approve(ann, held);

        assertThat(lookup.resolve(ann, null, "fuel").status()).isEqualTo(MemoryStatus.ARCHIVED);
    }

    @Test
    void anApprovedClaimMeetsItsNeighbours() {
        Caller ann = fixture.newUser();
        fixture.remember(ann, GAS);

        approve(ann, fixture.remember(ann, """
                {"scope": "repo:kiln", "content": "The kiln burns 3 kinds of fuel.", "confidence": "low"}"""));

        assertThat(reviews.list(ann, ann.visibility(), null, Review.Status.PENDING, PageRequest.FIRST)
                        .items())
                .extracting(ReviewView::code)
                .containsExactly("near_miss");
    }

    private void approve(Caller caller, WriteResult held) {
        fixture.inTransaction(() ->
                reviews.resolve(caller, reviews.find(caller, held.reviewId().toString()), ReviewAction.APPROVE, null));
    }

    @Test
    void anEditOfAnOlderVersionIsRefused() {
        Caller ann = fixture.newUser();
        fixture.remember(ann, """
                {"scope": "global", "key": "clay", "content": "We throw with white stoneware."}""");
        MemoryRequest edit = request(MemoryRequest.class, """
                {"content": "We throw with red earthenware.", "expected_version": 1}""");
        fixture.inTransaction(() -> memories.edit(ann, lookup.resolve(ann, null, "clay"), edit));

        assertThatThrownBy(
                        () -> fixture.inTransaction(() -> memories.edit(ann, lookup.resolve(ann, null, "clay"), edit)))
                .isInstanceOfSatisfying(
                        CairnException.class,
                        refusal -> assertThat(refusal.kind()).isEqualTo(CairnException.Kind.CONFLICT));
    }

    @Test
    void anExportHoldsAMemorysUsesAndOutcomes() {
        Caller ann = fixture.newUser();
        MemoryId id = fixture.remember(ann, GAS).memoryId();
        database.update("insert into memory_uses values (?, 3, '2026-01-02T03:04:05Z')", id);
        database.update("""
                insert into memory_outcomes (memory_id, outcome, author_id, created_at)
                values (?, 'success', ?, '2026-01-03T00:00:00Z'), (?, 'failure', ?, '2026-01-04T00:00:00Z')
                """, id, ann.userId(), id, ann.userId());

        assertThat(fixture.export(ann))
                .contains("\"key_made_up\":false", "\"uses\":3", "\"last_used_at\":\"2026-01-02T03:04:05Z\"")
                .contains("""
                        "outcomes":[{"outcome":"success","at":"2026-01-03T00:00:00Z"},{"outcome":"failure","at":"2026-01-04T00:00:00Z"}]""");
    }
}
