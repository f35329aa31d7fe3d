package dev.cairn.evals.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Cli;
import dev.cairn.evals.harness.Laptop;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@code cairn connect --distill} with the real hosts, and no LLM on the server. */
@RealHosts
class DistilThroughHostIT {
    private static final String REMOTE = "https://example.test/acme/shop.git";
    private static final String OLD = "Order events are queued in RabbitMQ.";
    private static final String PROPOSAL = "Order events wait in a PostgreSQL table";
    private static final String NEW = PROPOSAL + ".";
    private static final Pattern NEIGHBOUR = Pattern.compile("\"neighbours\":\\[\\{\"id\":(\\d+)");

    @Test
    void aDecisionMadeByAnswering2InClaudeCodeOpensTheNextCodexSession(User ann, Stack stack) throws IOException {
        stack.use(Map.of("CAIRN_HOOKS_IDLE", "1s"));
        Laptop laptop = Laptop.of(ann, stack);
        RealHost claude = new RealClaudeCode(laptop);
        RealHost codex = new RealCodex(laptop);
        Path shop = claude.checkout("shop", REMOTE);
        Path notes = claude.write("notes.txt", "words of a private file");
        assertThat(codex.connect().out()).contains("With --distill");
        claude.connect();
        claude.cairn()
                .in(shop)
                .run("remember", OLD, "--key", "order-queue", "--kind", "decision")
                .expect(0);
        claude.run(
                shop,
                "Where should order events wait?",
                Step.say("See @" + notes + " for the load.\n\n1. Keep the broker\n2. " + PROPOSAL + "\n\nWhich one?"));
        claude.cairn().run("capture", "retry");
        int undistilled = claude.model.requests().size();

        claude.model.otherwise(DistilThroughHostIT::asAModelWould);
        assertThat(claude.connect("--distill").out()).contains("100 calls a day");
        await().atMost(Stack.PATIENCE).until(() -> ann.get("/llm").number("own_model.hosts.0.calls_today") > 0);
        claude.resume(shop, "2", Step.say("Done."));
        await().atMost(Stack.PATIENCE)
                .untilAsserted(() -> assertThat(memories(ann)).containsExactly(NEW));

        assertThat(codex.run(shop, "Hello.", Step.say("Hello.")).first())
                .contains(NEW)
                .doesNotContain("RabbitMQ");
        assertThat(claude.model.requests().stream().skip(undistilled).filter(DistilThroughHostIT::isCairns))
                .hasSizeGreaterThan(2)
                .allSatisfy(request -> {
                    assertThat(request.body().path("tools")).isEmpty();
                    assertThat(request.text()).doesNotContain("private file", "memory_search");
                });
        assertThat(claude.cairn().run("doctor").out()).contains("of its 100 daily calls");
        claude.connect("--no-distill");
        assertThat(ann.get("/llm").json().hasNonNull("own_model")).isFalse();
        assertThat(filesWith(laptop, "[turn 1]")).isEmpty();
    }

    @Test
    void codexDistilsWithNoToolsAndItsRefusalLosesNothing(User ann, Stack stack) throws IOException {
        Laptop laptop = Laptop.of(ann, stack);
        RealCodex codex = new RealCodex(laptop);
        codex.model.otherwise(DistilThroughHostIT::asAModelWould);
        ann.converse(
                "repo:shop",
                "earlier",
                Body.userTurn("Where should order events wait? Ask $imagegen."),
                Body.of("role", "assistant", "content", "1. Keep the broker\n2. " + PROPOSAL),
                Body.userTurn("2"));

        Cli signedOut = codex.cairn().with(Map.of("SCRIPTED_KEY", ""));
        signedOut.run("connect", "codex", "--distill", "--daily-calls", "1").expect(0);
        codex.trustHooks();

        assertThat(signedOut.run("distill", "--host", "codex").expect(1).err())
                .contains("gave no answer", "SCRIPTED_KEY");
        assertThat(codex.cairn().run("distill", "--host", "codex").expect(0).err())
                .contains("1 of its 1 daily calls");

        await().atMost(Stack.PATIENCE).until(() -> memories(ann).contains(NEW));
        assertThat(codex.model.requests()).singleElement().satisfies(request -> {
            assertThat(request.body().path("tools")).isEmpty();
            assertThat(request.text()).doesNotContain("additional_tools", "<skill>");
        });
        assertThat(ann.get("/hooks/agents").json().toString()).doesNotContain("codex");
        assertThat(filesWith(laptop, "[turn 1]")).isEmpty();
    }

    private static boolean isCairns(ModelRequest request) {
        return request.text().contains("Answer with one JSON object");
    }

    private static Step asAModelWould(ModelRequest request) {
        Matcher neighbour = NEIGHBOUR.matcher(request.text());
        if (neighbour.find()) {
            return Step.say(
                    Body.of("action", "UPDATE", "target_id", neighbour.group(1)).toString());
        }
        JsonNode decision = Body.of("content", NEW, "quote", PROPOSAL, "assent", "2", "evidence_turns", List.of(2, 3))
                .setAll(Body.of(
                        "id", "order-queue", "kind", "decision", "confidence", "high", "source_type", "assistant"));
        boolean decided = request.text().contains("user: 2");
        return Step.say(
                Body.of("memories", decided ? List.of(decision) : List.of()).toString());
    }

    private static List<String> memories(User user) {
        return user.get("/memories?status=active").each("items", "content");
    }

    private static List<Path> filesWith(Laptop laptop, String words) throws IOException {
        try (Stream<Path> paths = Files.walk(laptop.home())) {
            List<Path> found = new ArrayList<>();
            for (Path file : paths.filter(path -> Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS))
                    .toList()) {
                if (new String(Files.readAllBytes(file), StandardCharsets.ISO_8859_1).contains(words)) {
                    found.add(file);
                }
            }
            return found;
        }
    }
}
