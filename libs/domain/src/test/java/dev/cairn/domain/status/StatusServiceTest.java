package dev.cairn.domain.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.identity.Caller;
import dev.cairn.domain.Fixture;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@QuarkusTest
class StatusServiceTest {
    @Inject
    Fixture fixture;

    @Inject
    StatusService status;

    @Test
    void countsOnlyWhatTheCallerMayRead() {
        Caller ann = fixture.newUser();
        fixture.say(ann, "repo:kiln", "s1", "The thermostat sticks.", "It is the relay.");
        fixture.remember(ann, "{\"scope\": \"repo:kiln\", \"content\": \"Stoneware is fired to cone 6 on Fridays.\"}");

        assertThat(status.of(ann, "personal").counts())
                .extracting(SpaceCounts::sessions, SpaceCounts::turns, SpaceCounts::memories)
                .containsExactly(1L, 2L, 1L);
        assertThat(status.of(fixture.newUser(), null).counts().turns()).isZero();
    }
}
