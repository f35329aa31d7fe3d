package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.json.Json;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Cli;
import dev.cairn.evals.harness.Mcp;
import dev.cairn.evals.harness.Mcp.Result;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logs reach the archive by {@code cairn ingest}, through {@code cairn mcp}, and from the server's own disk. */
@BlackBox
@Tag(BlackBox.STANDALONE)
class TranscriptsIT {
    private static final String SCOPE = "repo:acme-shop";
    private static final String DECISION = "Refunds go through the ledger queue.";
    private static final String SECRET = "ghp_" + "a1B2".repeat(9);

    @TempDir
    Path machine;

    @Test
    void folderOfLogsIsLoadedOnceWithoutExcludedWork(User ann, Stack stack) throws Exception {
        Path logs = machine.resolve("logs");
        log(logs.resolve("shop/a.jsonl"), checkout(), DECISION, "Use " + SECRET + " for the ledger.");
        log(logs.resolve("private/b.jsonl"), excluded(), "The ledger of my divorce.");
        Files.writeString(logs.resolve("notes.md"), "# Notes\nNo one speaks here of the ledger.");
        Files.writeString(logs.resolve("chat.txt"), "User: Who owns the ledger?\nAssistant: Finance does.");
        Cli cli = onMachine(ann, stack);

        assertThat(cli.run("ingest", "logs").expect(0).err())
                .contains("] 4/4", "turns added: 4", "capture rules: 1", "passed over: 1");
        Files.writeString(logs.resolve("broken.json"), "[{\"role\": \"user\"");
        assertThat(cli.run("ingest", "logs").expect(1).err())
                .contains("broken.json", "turns added: 0", "already there: 4");

        assertThat(ann.search(SCOPE, "refunds").text("hits.0.scope")).isEqualTo(SCOPE);
        assertThat(String.join("\n", ann.found("*", "ledger")))
                .contains(DECISION, "[REDACTED:")
                .doesNotContain(SECRET, "divorce", "speaks");
    }

    @Test
    void largeLogIsFoundByWordsAtOnceAndByMeaningSoonAfter(User ann, Stack stack) throws Exception {
        String output = "[ran] make all\n" + "Compiled a unit of the ledger.\n".repeat(60) + "Linked libquokka.";
        List<ObjectNode> turns =
                List.of(Body.userTurn(DECISION), Body.of("role", "tool", "name", "Bash", "content", output));
        Files.writeString(machine.resolve("large.json"), Json.write(turns) + " ".repeat(600_000));
        Cli cli = onMachine(ann, stack);

        assertThat(cli.run("ingest", "--scope", SCOPE, "large.json").expect(0).err())
                .contains("Search by meaning is catching up");
        assertThat(ann.found(SCOPE, "libquokka").get(0)).contains("Linked libquokka.");

        assertThat(cli.run("reindex").expect(0).out()).contains("All 2 entries are embedded");
        assertThat(ann.search(SCOPE, "refunds").text("channels.dense")).isEqualTo("ok");
        assertThat(ann.found(SCOPE, "paying customers back", "legs", List.of("dense")))
                .containsExactlyInAnyOrder(DECISION, "[ran] make all");
        assertThat(ann.found(SCOPE, "libquokka").get(0)).contains("Linked libquokka.");
    }

    @Test
    void bridgeReadsLogsOnTheAgentsSide(User ann, Stack stack) throws Exception {
        Path checkout = checkout();
        Path log = log(machine.resolve("a.jsonl"), checkout, DECISION, "Use " + SECRET + " for it.");
        Mcp bridge = onMachine(ann.agent(), stack).mcp();

        Result read = bridge.call("memory_transcript_read", "log_path", "a.jsonl", "since_turn", 0);
        assertThat(read.text("adapter")).isEqualTo("claude-code");
        assertThat(read.each("turns", "content")).singleElement().asString().startsWith("Use [REDACTED:");
        assertThat(bridge.call("memory_archive_sync", "log_path", log.toString())
                        .number("new_turns"))
                .isEqualTo(2);
        assertThat(ann.found(SCOPE, "refunds")).contains(DECISION);

        log(log, checkout, DECISION, "Use " + SECRET + " for it.", "Invoices have no gaps.");
        bridge.call("memory_wm_write", "scope", SCOPE, "todos", List.of("Deploy"));
        assertThat(bridge.call("memory_session_end", "scope", SCOPE, "log_path", log.toString())
                        .text("status"))
                .isEqualTo("vetoed");
        assertThat(ann.found(SCOPE, "invoices")).doesNotContain("Invoices have no gaps.");
        assertThat(bridge.call("memory_session_end", "scope", SCOPE, "log_path", log.toString(), "force", true)
                        .text("archive_path"))
                .isEqualTo("claude-code/a");
        Result again = bridge.call("memory_archive_sync", "log_path", log.toString());
        assertThat(List.of(again.number("count"), again.number("new_turns"))).containsExactly(3L, 0L);

        assertThat(bridge.error(
                        "memory_archive_sync",
                        "log_path",
                        log(machine.resolve("b.jsonl"), excluded(), "Private.").toString()))
                .contains("capture_excluded");
        assertThat(bridge.error("continuity_begin", "workspace_path", "private", "objective", "Plan the divorce"))
                .contains("capture_excluded");
        assertThat(bridge.error("memory_transcript_read", "log_path", "-")).contains("no such file");
    }

    @Test
    void bridgeTakesItsHostsTokenAndGivesTheTaskToolsTheCheckoutsState(User ann, Stack stack) throws Exception {
        Path checkout = checkout();
        Files.writeString(
                Files.createDirectories(machine.resolve("home/hosts")).resolve("codex.env"),
                "CAIRN_URL=" + stack.url() + "\nCAIRN_TOKEN=" + ann.agent().token());
        Mcp bridge = onMachine(stack.as("nobody", "cairn_wrong"), stack).mcp("--host", "codex", "--tools", "core");
        String path = checkout.toString();

        assertThat(bridge.tools())
                .hasSameSizeAs(
                        ann.mcp(Mcp.Transport.STREAMABLE_HTTP, "?tools=core").tools());
        bridge.call(
                "continuity_begin", "workspace_path", path, "project", "acme-shop", "objective", "Split the ledger");
        assertThat(bridge.call("continuity_resume", "workspace_path", path).text("staleness"))
                .isEqualTo("fresh");
        git(checkout, "commit", "--allow-empty", "-m", "Second");
        assertThat(bridge.call("continuity_resume", "workspace_path", "shop").text("staleness"))
                .isEqualTo("head_advanced");
    }

    @Test
    void bridgeAnswersEveryRequestWhileNoServerIsThere(User ann, Stack stack) {
        Cli.Run run = onMachine(ann, stack)
                .with(Map.of("CAIRN_URL", "http://127.0.0.1:" + Stack.freePort()))
                .reading("""
                        {"jsonrpc":"2.0","id":"a","method":"initialize","params":{"protocolVersion":"2025-06-18"}}
                        {"jsonrpc":"2.0","method":"notifications/initialized"}
                        not JSON
                        {"jsonrpc":"2.0","id":2,"method":"tools/list"}
                        {"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"memory_status"}}
                        """)
                .run("mcp")
                .expect(0);

        assertThat(run.out().lines())
                .satisfiesExactlyInAnyOrder(
                        line -> assertThat(line).contains("\"id\":\"a\"", "2025-06-18"),
                        line -> assertThat(line).contains("\"id\":null", "-32700"),
                        line -> assertThat(line).contains("\"id\":2", "\"error\"", "Cannot reach Cairn"),
                        line -> assertThat(line).contains("\"id\":3", "\"isError\":true", "Cannot reach Cairn"));
    }

    @Test
    void serverOpensALogOnlyForAnAdminAndBelowItsRoots(User ann, Stack stack) throws IOException {
        String name = "log-" + UUID.randomUUID();
        Path inside = log(
                stack.transcriptRoot().resolve(name + ".jsonl"),
                Path.of("/srv", name),
                "Pallets are stacked four high.");
        Path outside = log(machine.resolve("outside.jsonl"), machine, DECISION);
        Path link = Files.createSymbolicLink(inside.resolveSibling(name + "-link"), outside);
        Mcp admin = stack.admin().mcp();

        assertThat(admin.call("memory_transcript_read", "log_path", inside.toString())
                        .number("turn_count"))
                .isOne();
        Result synced = admin.call("memory_archive_sync", "log_path", inside.toString());
        assertThat(List.of(
                        synced.text("status"), synced.text("adapter"), synced.text("scope"), synced.text("new_turns")))
                .containsExactly("ok", "claude-code", "repo:" + name, "1");
        assertThat(admin.call("memory_session_end", "scope", "repo:" + name, "log_path", inside.toString())
                        .text("session_id"))
                .isEqualTo(name);
        assertThat(stack.admin().found("repo:" + name, "pallets")).hasSize(1);

        for (Path path : List.of(outside, link, machine.resolve("absent"), inside.resolveSibling("../server.env"))) {
            assertThat(admin.error("memory_transcript_read", "log_path", path.toString()))
                    .contains("log_path_unavailable");
        }
        for (User other : List.of(ann, stack.admin().agent())) {
            assertThat(other.mcp().error("memory_archive_sync", "log_path", inside.toString()))
                    .contains("cairn mcp", "cairn ingest");
        }
    }

    /** The command on a machine of the user's own, whose capture rules exclude one folder. */
    private Cli onMachine(User user, Stack stack) {
        return user.cli()
                .in(machine)
                .with(Map.of(
                        "HOME",
                        machine.toString(),
                        "CAIRN_HOME",
                        machine.resolve("home").toString(),
                        "CAIRN_URL",
                        stack.url().toString()));
    }

    private Path excluded() throws IOException {
        Path folder = machine.resolve("private");
        Files.writeString(
                Files.createDirectories(machine.resolve("home/capture/claude-code"))
                        .resolve("rules.env"),
                "EXCLUDE_1=" + folder);
        return folder;
    }

    private Path checkout() throws IOException, InterruptedException {
        Path checkout = Files.createDirectories(machine.resolve("shop"));
        git(checkout, "init");
        git(checkout, "remote", "add", "origin", "git@example.com:acme/shop.git");
        git(checkout, "commit", "--allow-empty", "-m", "First");
        return checkout;
    }

    private void git(Path checkout, String... arguments) throws IOException, InterruptedException {
        List<String> command =
                new ArrayList<>(List.of("git", "-c", "user.name=Test", "-c", "user.email=test@example.com"));
        command.addAll(List.of(arguments));
        ProcessBuilder git = new ProcessBuilder(command).directory(checkout.toFile());
        git.environment().put("HOME", machine.toString());
        assertThat(git.start().waitFor()).isZero();
    }

    private static Path log(Path file, Path folder, String... prompts) throws IOException {
        List<String> lines = new ArrayList<>();
        for (String prompt : prompts) {
            lines.add(Json.write(Body.of(
                    "type",
                    "user",
                    "uuid",
                    "u" + lines.size(),
                    "cwd",
                    folder.toString(),
                    "message",
                    Body.userTurn(prompt))));
        }
        Files.createDirectories(file.getParent());
        return Files.write(file, lines);
    }
}
