package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@BlackBox
@Tag(BlackBox.CLUSTER)
class ClusterIT {
    private static final String FACT = "The ferry leaves from pier four.";

    @Test
    void clusterIsSixProcesses(Stack stack) {
        assertThat(stack.cli().run("status", "--json").expect(0).each("processes", "name"))
                .containsExactlyInAnyOrder(
                        "postgres", "kafka", "memory-gateway", "ingest-worker", "retrieval-service", "evolve-worker");
    }

    /** A poll may beat the broker to any one job, so this writes until the broker has delivered one. */
    @Test
    void jobsArriveThroughKafka(User ann) {
        long before = arrivedByBroker(ann);

        await().atMost(Stack.PATIENCE).untilAsserted(() -> {
            ann.converse("repo:ferry", UUID.randomUUID().toString(), Body.userTurn(FACT));
            assertThat(arrivedByBroker(ann)).isGreaterThan(before);
        });
    }

    @Test
    void kafkaRecordCarriesTheWritesTrace(User ann, Stack stack) {
        String header = "00-" + ann.remember("repo:ferry", FACT).text("trace_id") + "-";
        Path topics = stack.home().resolve("kafka");

        await().atMost(Stack.PATIENCE)
                .untilAsserted(
                        () -> assertThat(Markers.filesHolding(header, topics)).isNotEmpty());
    }

    private static long arrivedByBroker(User user) {
        return user.get("/status").at("jobs.arrived_by.broker").asLong();
    }
}
