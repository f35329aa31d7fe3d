package dev.cairn.evals.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.ScriptedLlm;
import dev.cairn.evals.harness.ScriptedLlm.Answer;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import dev.cairn.evals.scratch.LlmScript;
import dev.cairn.evals.scratch.ServerProcess;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A short fault run. The faults pile up, so that one restart mends them all. */
@BlackBox
@Tag(BlackBox.CLUSTER)
@Order(BlackBox.WITH_LLM)
class FaultsIT {
    private static final String FACT = "The ferry leaves from pier four.";
    private static final String SLOW_TO_DISTIL = "The tide tables are kept in the wheelhouse.";
    private static final int RATION = 40;

    /** Less than the database driver's own time-out, so an answer has to come from Cairn's watch. */
    private static final Duration BEFORE_THE_DRIVER_GIVES_UP = Duration.ofSeconds(60);

    @Test
    void callersAreToldTheTruthAndNothingAcknowledgedIsLost(Stack stack) {
        ScriptedLlm llm = ScriptedLlm.on(stack);
        llm.when(request -> true, request -> Answer.of(LlmScript.reply(request.instructions(), request.data())));
        User ann = stack.newUser();
        ServerProcess worker = stack.toBreak("ingest-worker");
        ServerProcess retrieval = stack.toBreak("retrieval-service");
        ServerProcess postgres = stack.toBreak("postgres");

        try (WriteTraffic traffic = new WriteTraffic(
                new CairnClient(List.of(stack.url()), stack.admin().token()), 1, 1)) {
            traffic.allow(RATION, RATION / 2);
            withKafkaDownWritesAreDone(stack, ann);

            traffic.allow(RATION, RATION);
            Reply handedBack = stoppedWorkerHandsItsJobBack(worker, llm, ann);
            Reply waiting = ann.post("/memories?wait=1", Body.of("scope", "repo:ferry", "content", FACT));
            assertThat(waiting.expect(202).text("status")).isEqualTo("queued");

            retrieval.kill();
            assertThat(search(ann).problem(503)).containsIgnoringCase("retrieval");
            traffic.allow(RATION, RATION / 2);

            withTheDatabaseFrozenOrDownCallersGet503(postgres, traffic.canary(), ann);
            stack.up();

            assertThat(ann.succeeded(waiting).text("result.outcome")).isEqualTo("added");
            assertThat(ann.succeeded(handedBack).text("result.distillation")).isEqualTo("done");
            WriteTraffic.UserWrites userWrites = traffic.finish().get(0);
            StoredState stored = StoredStateReader.of(userWrites);
            assertThat(userWrites.writes())
                    .hasSize(3 * RATION)
                    .anyMatch(done -> done.write() instanceof ClientWrite.Erase);
            assertThat(DurabilityChecker.check(userWrites.writes(), stored)).isEmpty();
            assertThat(traffic.wrongAnswers()).isEmpty();
            assertThat(stored.jobs())
                    .as("the bad jobs, which were each client's first")
                    .anyMatch(job -> "llm_reply_unusable".equals(job.error()));
        }
    }

    private static void withKafkaDownWritesAreDone(Stack stack, User ann) {
        stack.kill("kafka");
        await().atMost(Stack.PATIENCE)
                .untilAsserted(() -> assertThat(ann.get("/status").body()).contains("Kafka is unreachable"));
        ann.remember("global", FACT);
        assertThat(ann.found("global", "ferry")).containsExactly(FACT);
    }

    /** A job whose worker had only died would stay {@code running} until another took it. */
    private static Reply stoppedWorkerHandsItsJobBack(ServerProcess worker, ScriptedLlm llm, User ann) {
        CompletableFuture<Answer> late = new CompletableFuture<>();
        llm.when(request -> request.data().contains(SLOW_TO_DISTIL), request -> late.join());
        try {
            Reply job = ann.post(
                    "/conversations", Body.of("scope", "repo:tides", "turns", List.of(Body.userTurn(SLOW_TO_DISTIL))));
            await().atMost(Stack.PATIENCE)
                    .until(() -> !llm.requests(SLOW_TO_DISTIL).isEmpty());
            worker.terminate();
            assertThat(ann.get("/jobs/" + job.text("job_id")).text("status")).isEqualTo("queued");
            return job;
        } finally {
            late.complete(Answer.of(Body.of("memories", List.of())));
        }
    }

    private static void withTheDatabaseFrozenOrDownCallersGet503(
            ServerProcess postgres, CanaryMemory canary, User ann) {
        try (ServerProcess.FrozenProcess unused = postgres.freeze()) {
            assertThat(canary.write(BEFORE_THE_DRIVER_GIVES_UP).status()).isEqualTo(503);
            assertThat(search(ann).problem(503)).contains("database");
        }
        await().atMost(Stack.PATIENCE).until(() -> canary.write(Stack.PATIENCE).status() == 202);

        postgres.kill();
        assertThat(canary.write(Stack.PATIENCE).status()).isEqualTo(503);
        assertThat(search(ann).problem(503)).contains("database");
    }

    private static Reply search(User user) {
        return user.post("/search", Body.of("scope", "global", "query", "ferry"));
    }
}
