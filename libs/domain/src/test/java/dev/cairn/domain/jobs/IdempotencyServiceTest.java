package dev.cairn.domain.jobs;

import static dev.cairn.domain.Fixture.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.identity.Caller;
import dev.cairn.domain.Fixture;
import dev.cairn.domain.jobs.IdempotencyService.Attempt;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

@QuarkusTest
class IdempotencyServiceTest {
    @Inject
    Fixture fixture;

    @Inject
    IdempotencyService idempotency;

    @Test
    void aRepeatedKeyGivesTheFirstReplyAndWritesOnce() {
        Attempt attempt = new Attempt(fixture.newUser(), "POST /kilns", "k1", Map.of("cone", 6));
        AtomicInteger writes = new AtomicInteger();

        Object first = idempotency.once(attempt, () -> Map.of("write", writes.incrementAndGet()));

        assertThat(idempotency.once(attempt, () -> Map.of("write", writes.incrementAndGet())))
                .isEqualTo(first);
        assertThat(writes).hasValue(1);
    }

    @Test
    void aKeyBelongsToOneRequestOfOneUser() {
        Caller ann = fixture.newUser();
        idempotency.once(new Attempt(ann, "POST /kilns", "k1", Map.of("cone", 6)), () -> Map.of("by", "ann"));

        assertThat(refusal(() -> idempotency.once(new Attempt(ann, "POST /kilns", "k1", Map.of("cone", 10)), Map::of)))
                .isEqualTo("request_id_conflict");
        assertThat(idempotency.once(
                        new Attempt(fixture.newUser(), "POST /kilns", "k1", Map.of("cone", 6)),
                        () -> Map.of("by", "bo")))
                .hasToString("{\"by\":\"bo\"}");
    }
}
