package dev.cairn.domain.memories;

import static dev.cairn.domain.Fixture.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.Tier;
import dev.cairn.domain.Fixture;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@QuarkusTest
class MemoryServiceTest {
    @Inject
    Fixture fixture;

    @Inject
    MemoryLookup lookup;

    @Inject
    MemoryViews views;

    @Inject
    MemoryService memories;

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
}
