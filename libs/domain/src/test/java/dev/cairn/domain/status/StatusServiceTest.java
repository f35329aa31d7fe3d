package dev.cairn.domain.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.identity.Caller;
import dev.cairn.domain.Fixture;
import dev.cairn.store.Database;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@QuarkusTest
class StatusServiceTest {
    @Inject
    Fixture fixture;

    @Inject
    StatusService status;

    @Inject
    Database database;

    @Test
    void oneFailedJobIsNotCalledJobs() {
        Caller ann = fixture.newUser();
        fixture.remember(ann, "{\"scope\": \"repo:kiln\", \"content\": \"Glazes are mixed on Mondays.\"}");
        database.update(
                "update jobs set status = 'failed' where seq = (select min(seq) from jobs where user_id = ?)",
                ann.userId());

        assertThat(status.of(ann, null).notices()).anyMatch(notice -> notice.startsWith("1 job has failed."));
    }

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
