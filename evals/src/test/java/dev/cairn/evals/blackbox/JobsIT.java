package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Rest;
import dev.cairn.evals.harness.User;
import java.util.List;
import org.junit.jupiter.api.Test;

@BlackBox
class JobsIT {
    private static final JsonNode FACT = Body.of("scope", "global", "content", "The office closes at six on Fridays.");

    @Test
    void jobIsListedUnderItsStatus(User ann) {
        String id = ann.job("/memories", FACT).text("job_id");

        assertThat(ann.get("/jobs").each("items", "job_id")).containsExactly(id);
        assertThat(ann.get("/jobs?status=succeeded").each("items", "job_id")).containsExactly(id);
        assertThat(ann.get("/jobs?status=failed").each("items", "job_id")).isEmpty();
    }

    @Test
    void malformedJobRequestsAreRefusedByName(User ann) {
        String id = ann.job("/memories", FACT).text("job_id");

        assertThat(ann.get("/jobs?status=sleeping").problem(400)).contains("status");
        assertThat(ann.get("/jobs/" + id + "?wait=soon").problem(400)).contains("wait");
        ann.get("/jobs/no-such-job").problem(404);
    }

    @Test
    void repeatedIdempotencyKeyGivesTheFirstJob(User ann) {
        Rest keyed = ann.header("Idempotency-Key", "once");
        Reply first = keyed.post("/memories?wait=60", FACT).expect(200);
        Reply second = keyed.post("/memories?wait=60", FACT).expect(200);

        assertThat(second.text("job_id")).isEqualTo(first.text("job_id"));
        assertThat(second.text("result.outcome")).isEqualTo("added");
    }

    @Test
    void anotherBodyUnderTheSameKeyIsAConflict(User ann) {
        Rest keyed = ann.header("Idempotency-Key", "once");
        keyed.post("/memories", FACT).expect(202);

        Reply other = keyed.post("/memories", Body.of("scope", "global", "content", "The office opens at eight."));

        assertThat(other.problem(409)).contains("Idempotency-Key");
    }

    @Test
    void idempotencyKeyBelongsToOneUserAndOneRoute(User ann, User bob) {
        JsonNode chat = Body.of("scope", "global", "turns", List.of(Body.userTurn("Good morning to you.")));

        assertThat(List.of(
                        ann.header("Idempotency-Key", "shared").post("/memories", FACT),
                        bob.header("Idempotency-Key", "shared").post("/memories", FACT),
                        ann.header("Idempotency-Key", "shared").post("/conversations", chat)))
                .extracting(reply -> reply.expect(202).text("job_id"))
                .doesNotHaveDuplicates();
    }
}
