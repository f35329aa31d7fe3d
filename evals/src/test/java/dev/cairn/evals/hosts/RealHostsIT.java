package dev.cairn.evals.hosts;

import static dev.cairn.evals.hosts.Step.cairn;
import static dev.cairn.evals.hosts.Step.say;
import static dev.cairn.evals.hosts.Step.shell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import dev.cairn.evals.harness.Cli;
import dev.cairn.evals.harness.Laptop;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import dev.cairn.evals.hosts.RealHost.Conversation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Takes each real host from {@code connect} to {@code --remove}. Hosts start slowly, so each run proves several things. */
@RealHosts
class RealHostsIT {
    private static final String SCOPE = "repo:acme-shop";
    private static final String OPENING = "Cairn memory is on";
    private static final String PINNED = "Ann wants answers in metric units.";
    private static final String EARLIER = "The courier webhook times out after 45 seconds.";
    private static final String PROMPT = "Why does the courier webhook time out?";
    private static final String REPLY = "The courier's gateway is slow at night.";
    private static final String SAVED = "Refunds are stored in PostgreSQL.";
    private static final String PRIVATE = "Blue Heron";
    private static final String SUMMARY = "A summary for the next context window.";

    private User ann;
    private Laptop laptop;
    private Path shop;

    @BeforeEach
    void rememberSomething(User user, Stack stack) {
        ann = user;
        laptop = Laptop.of(ann, stack);
        ann.remember("global", PINNED, "tier", "pinned");
        ann.remember(SCOPE, EARLIER, "kind", "fact");
    }

    @Test
    void claudeCode() throws IOException {
        RealHost claude = new RealClaudeCode(laptop);
        claude.connect();

        work(claude);
        resumeAndCompact(claude);
        forget(claude, List.of("--continue", "--fork-session"));
        handOverAndRemove(claude, new RealGeminiCli(laptop));
    }

    @Test
    void codexInCodeMode() throws IOException {
        RealCodex codex = new RealCodex(laptop);
        codex.cairn().run("connect", "codex").expect(0);
        assertThat(codex.cairn().run("doctor").expect(1).out()).contains("Codex skips SessionStart");
        codex.trustHooks();
        // Codex would otherwise ask its model after a second, with none of Cairn's tools.
        Path launcher = laptop.home().resolve(".cairn/bin/cairn");
        String script = Files.readString(launcher);
        Files.writeString(launcher, script.replaceFirst("\n", "\n[ \\$1 != mcp ] || sleep 3\n"));

        work(codex);
        Files.writeString(launcher, script);
        resumeAndCompact(codex);
        forget(codex, codex.resuming());
        handOverAndRemove(codex, new RealClaudeCode(laptop));
    }

    @Test
    void codexWithPlainTools() throws IOException {
        RealCodex codex = new RealCodex(laptop, RealCodex.PLAIN_TOOLS);
        codex.connect();

        work(codex);
        resumeAndCompact(codex);
        forget(codex, codex.resuming());

        // Codex waits two seconds at exit for a process group that its MCP server leads.
        List<String> groups = new ArrayList<>();
        codex.run(shop, "Hello", say("Hello.").after(() -> groups.addAll(groupsOfBridgeAndHost(codex))));
        assertThat(groups).hasSize(2).containsOnly(groups.get(0));
    }

    @Test
    void geminiCli() throws IOException {
        RealHost gemini = new RealGeminiCli(laptop);
        gemini.connect();

        work(gemini);
        resumeAndCompact(gemini);
        forget(gemini, gemini.resuming());
        handOverAndRemove(gemini, new RealOpencode(laptop));
    }

    @Test
    void opencode() throws IOException {
        RealHost opencode = new RealOpencode(laptop);
        opencode.write("package.json", "{}");
        opencode.connect();

        work(opencode);
        // The registry is down, and opencode waits for each further try.
        assertThat(opencode.model.packagesAskedFor()).hasSize(1);
        resumeAndCompact(opencode);
        forget(opencode, List.of("--continue", "--fork"));
        handOverAndRemove(opencode, new RealCodex(laptop));
    }

    @Test
    void claudeCodesPlugin() throws IOException {
        RealHost claude = new RealClaudeCode(laptop);
        claude.connect("--plugin");
        assertThat(claude.cairn().run("doctor").expect(1).out()).contains("It is not installed.");
        claude.program()
                .in(Path.of("..").toRealPath())
                .run("plugin", "marketplace", "add", "./")
                .expect(0);
        claude.program().run("plugin", "install", "cairn@cairn").expect(0);
        claude.cairn().run("doctor").expect(0);

        Conversation talk = claude.run(
                claude.checkout("shop", "git@example.test:acme/shop.git"),
                PROMPT,
                Step.call("mcp__plugin_cairn_cairn__memory_add", "scope", SCOPE, "content", SAVED),
                say(REPLY));

        assertThat(talk.first()).containsOnlyOnce(OPENING);
        assertThat(captured(claude, REPLY)).containsOnlyOnce("user: " + PROMPT);
        assertThat(ann.get("/memories?scope=" + SCOPE).body()).contains(SAVED);
    }

    /** The opening, the granted tools and capture. Erasure is not granted; opencode asks about no tool. */
    private void work(RealHost host) throws IOException {
        assertThat(host.cairn().run("doctor").expect(0).out()).doesNotContain("trust Cairn's hooks");
        shop = host.checkout("shop", "git@example.test:acme/shop.git");

        Conversation talk = host.run(
                shop,
                PROMPT,
                cairn("memory_add", "scope", SCOPE, "content", SAVED),
                cairn("memory_search", "scope", SCOPE, "query", "refunds"),
                cairn("memory_forget_request", "phrases", List.of("metric units"), "dry_run", true),
                shell("ls no-such-file"),
                shell("seq 700001 730000"),
                say(REPLY));

        assertThat(talk.first()).containsOnlyOnce(OPENING).contains(SCOPE, PINNED, EARLIER, "## Memory (Cairn)");
        assertThat(talk.requests().get(2).text()).contains("<claim>" + SAVED);
        assertThat(talk.last().contains("dry_run\":true,\"verified")).isEqualTo(host instanceof RealOpencode);
        List<String> turns = captured(host, REPLY);
        assertThat(turns)
                .filteredOn(turn -> !turn.startsWith("tool: "))
                .satisfiesExactly(
                        turn -> assertThat(turn).matches("user: \"?\\Q" + PROMPT + "\\E\"?"),
                        turn -> assertThat(turn).isEqualTo("assistant: " + REPLY));
        assertThat(turns)
                .anyMatch(turn -> turn.matches("(?s)tool: \\[failed] ls no-such-file → [^\n]*ls: cannot access.*"))
                .anyMatch(turn -> turn.matches("(?s)tool: \\[ran] seq 700001 730000\n7\\d{5}\n.*\\d"));
        assertThat(String.join("\n", turns))
                .doesNotContain(OPENING, "metric units", laptop.home().toString());
    }

    private void resumeAndCompact(RealHost host) {
        host.model.otherwise(request -> say(
                host.model.offersTools(request) && request.text().contains(SUMMARY)
                        ? "Noted, and compacted."
                        : SUMMARY));

        Conversation talk = host.resume(
                shop,
                "Our client is called " + PRIVATE + ".",
                shell("echo done").fillingContext());

        assertThat(talk.first()).contains(PROMPT, REPLY).containsOnlyOnce(OPENING);
        assertThat(talk.last()).contains(SUMMARY);
        assertThat(String.join("\n", captured(host, "Noted, and compacted.")))
                .contains(PRIVATE)
                .doesNotContain(SUMMARY);
    }

    /** Carries on after the compaction, in the same session or a fork of it, and erases with the user's leave. */
    private void forget(RealHost host, List<String> options) {
        Conversation talk = host.run(
                shop,
                RealHost.words(host.allowingErasure(), options),
                "Forget " + PRIVATE + ".",
                cairn("memory_forget_request", "phrases", List.of(PRIVATE)),
                say("It is forgotten."));

        assertThat(talk.first()).contains(OPENING);
        if (options.equals(host.resuming())) {
            assertThat(talk.first()).containsOnlyOnce(OPENING);
        }
        assertThat(String.join("\n", captured(host, "It is forgotten.")))
                .containsOnlyOnce(REPLY)
                .containsOnlyOnce("Noted, and compacted.");
        assertThat(ann.get("/export").expect(200).body()).doesNotContainIgnoringCase(PRIVATE);
    }

    private void handOverAndRemove(RealHost host, RealHost next) throws IOException {
        next.connect();
        Path clone = next.checkout("second-clone", "https://example.test/acme/shop");

        assertThat(next.run(clone, "Is the courier's gateway slow at night?", say("Yes."))
                        .first())
                .contains(REPLY, SAVED)
                .doesNotContainIgnoringCase(PRIVATE);

        host.cairn().run("connect", host.id(), "--remove").expect(0);
        assertThat(host.run(shop, "Is anybody there?", say("Nobody.")).first())
                .doesNotContain(OPENING, "memory_search", PINNED);
        assertThat(laptop.home().resolve(".cairn/capture").resolve(host.id()).resolve("notes"))
                .isEmptyDirectory();
        assertThat(ann.get("/export").body()).doesNotContain("Is anybody there?");
    }

    /** All of the user's turns, once the last one has come. */
    private List<String> captured(RealHost host, String lastReply) {
        return await().atMost(Stack.PATIENCE)
                .alias(host.id() + " captures " + lastReply)
                .until(
                        () -> ann.get("/export")
                                .body()
                                .lines()
                                .map(line -> Json.read(line, JsonNode.class))
                                .filter(item -> item.path("type").asText().equals("turn"))
                                .map(turn -> turn.path("role").asText() + ": "
                                        + turn.path("content").asText())
                                .toList(),
                        turns -> turns.contains("assistant: " + lastReply));
    }

    private static List<String> groupsOfBridgeAndHost(RealHost host) {
        Cli ps = host.cairn().through(Path.of("/bin/ps"));
        return ProcessHandle.current()
                .descendants()
                .filter(process -> process.info().commandLine().orElse("").contains(" mcp --host codex"))
                .map(bridge ->
                        bridge.pid() + "," + bridge.parent().orElseThrow().pid())
                .flatMap(pids ->
                        ps.run("-o", "pgid=", "-p", pids).expect(0).out().lines())
                .toList();
    }
}
