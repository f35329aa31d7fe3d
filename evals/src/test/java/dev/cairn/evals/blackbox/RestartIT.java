package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Chat;
import dev.cairn.evals.harness.Laptop;
import dev.cairn.evals.harness.Mcp;
import dev.cairn.evals.harness.Mcp.Transport;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@BlackBox
@Tag(BlackBox.RESTARTS)
class RestartIT {
    private static final String FACT = "The lighthouse key hangs behind the barometer.";

    @Test
    void acceptedWritesAndAnOpenMcpClientOutliveAKilledGateway(User ann, Stack stack) throws IOException {
        Mcp connectedBefore = ann.mcp();
        ann.remember("global", FACT);
        HeldPromotion promotion = new HeldPromotion(ann, stack);
        List<Reply> accepted = IntStream.range(0, 10)
                .mapToObj(night -> Body.of(
                        "scope",
                        "repo:log",
                        "session_id",
                        "night-" + night,
                        "turns",
                        List.of(Body.userTurn("On night " + night + " the lamp burned until dawn."))))
                .map(body -> ann.post("/conversations", body).expect(202))
                .toList();

        stack.kill(stack.gateway());
        if (stack.isCluster()) {
            stack.kill("evolve-worker");
        }
        promotion.expectNoneOfIt();
        assertThat(chatOnTheServersMachine(ann, stack).start()).isEmpty();
        await("the hook to start the server again")
                .atMost(Stack.PATIENCE)
                .pollInterval(Duration.ofSeconds(2))
                .until(() -> stack.cli().run("status", "--json").at("ready").asBoolean());
        stack.up();

        assertThat(accepted)
                .map(job -> ann.succeeded(job).number("result.added"))
                .containsOnly(1L);
        assertThat(ann.search("repo:log", "lamp", "legs", List.of("lexical"), "k", 50)
                        .each("hits", "session_id"))
                .hasSize(10)
                .doesNotHaveDuplicates();
        for (Mcp client : List.of(connectedBefore, ann.mcp(Transport.SSE, ""))) {
            assertThat(client.call("memory_search", "query", "lighthouse key").each("hits", "content"))
                    .containsExactly(FACT);
        }
        promotion.expectAllOfIt();
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void stoppedServerIsReportedAndComesBackWithItsData(User ann, Stack stack) throws IOException {
        ann.remember("global", FACT);
        Mcp bridge = ann.cli().mcp();
        int tools = bridge.tools().size();

        stack.down();
        assertThat(bridge.error("memory_search", "query", "lighthouse")).contains("Cannot reach Cairn", "cairn up");
        Mcp startedMeanwhile = ann.cli().mcp();
        assertThat(startedMeanwhile.tools()).hasSize(tools);
        Chat chat = chatOnTheServersMachine(ann, stack);
        chat.say("The puffins came back while the server was down.").stop();
        await().atMost(Stack.PATIENCE)
                .until(() -> ann.cli().run("capture", "status").out().contains("Cannot reach"));
        assertThat(stack.cli().run("status", "--json").expect(0).at("processes"))
                .isEmpty();
        assertThat(ann.cli().run("search", "lighthouse").expect(3).err()).contains("cairn up");
        stack.up();

        assertThat(ann.found("global", "lighthouse key")).containsExactly(FACT);
        for (Mcp client : List.of(bridge, startedMeanwhile)) {
            assertThat(client.call("memory_search", "query", "lighthouse key").each("hits", "content"))
                    .containsExactly(FACT);
        }
        chat.prompt("Hello");
        Shop.awaitSaid(ann, "puffins", 1);
    }

    private static Chat chatOnTheServersMachine(User user, Stack stack) throws IOException {
        Laptop laptop = Laptop.of(user, stack).with("CAIRN_HOME", stack.home().toString());
        return laptop.open("claude-code", laptop.clone("shop", Shop.SSH));
    }
}
