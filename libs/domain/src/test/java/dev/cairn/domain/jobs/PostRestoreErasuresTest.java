package dev.cairn.domain.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cairn.core.identity.Caller;
import dev.cairn.domain.Fixture;
import dev.cairn.domain.identity.TokenService;
import dev.cairn.store.Database;
import dev.cairn.store.jobs.PostRestoreErasures;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PostRestoreErasuresTest {
    @Inject
    Fixture fixture;

    @Inject
    Database database;

    @Inject
    JobService jobs;

    @Inject
    TokenService tokens;

    private String job;
    private PostRestoreErasures started;

    @BeforeEach
    void restore() {
        Caller ann = fixture.newUser();
        job = database.one(String.class, """
                insert into jobs (space_id, user_id, kind, lane, stage, order_key, input)
                values (?, ?, 'erasure', 'fast', 'erasing', 'restore', '{}') returning cast(id as text)
                """, ann.personalSpaceId(), ann.userId());
        started = new PostRestoreErasures(database);
        assertThatThrownBy(started::requireDone).hasMessageContaining("erasing again");
    }

    @AfterEach
    void removeJob() {
        database.update("delete from jobs where order_key = 'restore'");
    }

    @Test
    void theServerOpensWhenTheyHaveSucceededAndThenStopsLooking() {
        end("succeeded");
        started.requireDone();

        end("failed");
        started.requireDone();
    }

    @Test
    void aFailedOneKeepsItClosedUntilARestartTriesItAgain() {
        end("failed");
        assertThatThrownBy(started::requireDone).hasMessageContainingAll("restart", job);

        assertThatThrownBy(new PostRestoreErasures(database)::requireDone).hasMessageContaining("erasing again");
        assertThat(database.one(String.class, "select status || ' ' || stage from jobs where order_key = 'restore'"))
                .isEqualTo("queued replaying");
    }

    @Test
    void anAdminCanGiveUpAnotherUsersOnceItHasFailed() {
        Caller admin = tokens.findCaller("test-admin-token").orElseThrow();
        assertThatThrownBy(() -> jobs.dismiss(admin, job)).hasMessageContaining("job");
        end("failed");
        assertThatThrownBy(() -> jobs.dismiss(fixture.newUser(), job)).hasMessageContaining("job");

        jobs.dismiss(admin, job);

        started.requireDone();
    }

    private void end(String status) {
        database.update("update jobs set status = ?, finished_at = now() where order_key = 'restore'", status);
    }
}
