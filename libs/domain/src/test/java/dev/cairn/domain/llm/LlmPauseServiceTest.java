package dev.cairn.domain.llm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.domain.llm.LlmPauseService.EndpointHealth;
import dev.cairn.models.llm.ChatEndpoint;
import dev.cairn.models.llm.LlmFailure;
import dev.cairn.models.llm.LlmFailure.Reason;
import dev.cairn.models.llm.LlmSettings;
import dev.cairn.store.Database;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class LlmPauseServiceTest {
    @Inject
    Database database;

    @Inject
    ChatEndpoint endpoint;

    @Inject
    LlmSettings settings;

    @Inject
    LlmUsageRepository usage;

    private int deletes;

    @AfterEach
    void forgetFailures() {
        database.update("delete from llm_pauses");
    }

    @Test
    void anAnswerWithNoFailureOnRecordDeletesNothing() {
        LlmPauseService pause = replica();

        pause.afterAnswer(pause.health());

        assertThat(deletes).isZero();
    }

    @Test
    void anAnswerClearsAnotherReplicasFailureOnce() {
        LlmPauseService first = replica();
        LlmPauseService second = replica();
        first.afterFailure(first.health(), new LlmFailure(Reason.UNREACHABLE));
        assertThat(second.health()).isEqualTo(new EndpointHealth(null, null, Reason.UNREACHABLE));

        second.afterAnswer(second.health());
        second.afterAnswer(second.health());

        assertThat(first.health()).isEqualTo(EndpointHealth.HEALTHY);
        assertThat(deletes).isOne();
    }

    @Test
    void anAnswerLeavesAPauseInPlace() {
        LlmPauseService pause = replica();
        pause.afterFailure(pause.health(), new LlmFailure(Reason.UNREACHABLE));
        pause.afterFailure(pause.health(), new LlmFailure(Reason.BAD_KEY));

        pause.afterAnswer(pause.health());

        EndpointHealth health = pause.health();
        assertThat(health.pause()).isEqualTo(Reason.BAD_KEY);
        assertThat(health.pausedSince()).isNotNull();
        assertThat(health.lastFailure()).isNull();
    }

    private LlmPauseService replica() {
        LlmPauseRepository counting = new LlmPauseRepository(database) {
            @Override
            public void lift(byte[] key) {
                deletes++;
                super.lift(key);
            }
        };
        return new LlmPauseService(endpoint, settings, counting, usage);
    }
}
