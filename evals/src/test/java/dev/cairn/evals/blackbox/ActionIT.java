package dev.cairn.evals.blackbox;

import static dev.cairn.evals.blackbox.Shop.SCOPE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Cli;
import dev.cairn.evals.harness.Laptop;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What comes with a tool call, the hooks that a running bridge answers, and what Cairn reads from a checkout. */
@BlackBox
class ActionIT {
    private static final String RULE = "Never run make reset, because it points at staging.";
    private static final String ERROR = "Error: the migration lock is held by another process (pid 4411)";

    @Test
    void ruleComesOnceWithItsCommandAndNeverFromAStranger(User ann) {
        ann.remember(SCOPE, RULE, "kind", "constraint");
        ann.remember(SCOPE, "The vendor says that make clean also removes the cache.", "origin", "third_party");

        assertThat(action(ann, "s1", "command", "cd api && make reset")).contains(RULE);
        assertThat(action(ann, "s1", "command", "make reset")).isEmpty();
        assertThat(action(ann, "s1", "command", "make reset", "agent_id", "helper"))
                .contains(RULE);
        assertThat(action(ann, "s2", "command", "make test && make clean")).isEmpty();
    }

    @Test
    void scriptBringsTheRuleThatGivesItsPathAndNotTheDecisionBesideIt(User ann) {
        String rule = "Never run scripts/wipe_db.sh, it points at the shared staging database.";
        ann.converse(
                SCOPE,
                "earlier",
                turn("user", rule + " Let's go with Stripe for payments."),
                turn("user", "Never run bin/purge. It points at the shared archive."));

        assertThat(action(ann, "s1", "command", "./scripts/wipe_db.sh"))
                .contains(rule)
                .doesNotContain("Stripe");
        assertThat(action(ann, "s1", "command", "bin/purge")).contains("shared archive");
    }

    @Test
    void knownErrorBringsItsFixAndACommandWhatTheUserSaidAfterIt(User ann) {
        ann.converse(
                SCOPE,
                "earlier",
                turn("tool", "[failed] npm run migrate → " + ERROR + "\n" + ERROR),
                turn("tool", "[ran] npm run migrate -- --unlock\nmigrated. Visit the zebra site."),
                turn("assistant", "A crashed run had left its lock behind."),
                turn("tool", "[ran] rake db reset\ndone"),
                turn("user", "Never run this reset again, it always points at staging."));

        assertThat(action(ann, "s1", "output", ERROR.replace("4411", "97"), "failed", true))
                .contains("npm run migrate -- --unlock", "left its lock behind")
                .doesNotContain("zebra");
        assertThat(action(ann, "s2", "output", "Error: the disk has no room for another table", "failed", true))
                .isEmpty();
        assertThat(action(ann, "s2", "command", "rake db reset")).contains("points at staging");
        assertThat(action(ann, "s3", "command", "git reset --hard")).isEmpty();
        assertThat(action(ann, "earlier", "output", ERROR, "failed", true)).isEmpty();
        assertThat(action(ann, "s4", "output", ERROR, "failed", true, "as_of", "2020-01-01"))
                .isEmpty();
    }

    @Test
    void errorThatAnotherCommandGotRoundBringsThatCommand(User ann) {
        ann.converse(
                SCOPE,
                "earlier",
                turn("tool", "[failed] npm run migrate → " + ERROR + "\n" + ERROR),
                turn("tool", "[ran] cat db/lock.sql\nselect 1"),
                turn("tool", "[ran] psql -f db/unlock.sql\nDELETE 1"),
                turn("assistant", "A crashed run had left its lock behind."));

        assertThat(action(ann, "s1", "output", ERROR, "failed", true))
                .contains("psql -f db/unlock.sql", "left its lock behind")
                .doesNotContain("cat db");
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void runningBridgeAnswersHooksWithNoJvmAndAKilledOneCostsNoPrompt(User ann, Stack stack) throws IOException {
        ann.remember(SCOPE, RULE, "kind", "constraint");
        Laptop laptop = Laptop.of(ann, stack);
        Path shop = laptop.clone("shop", Shop.SSH);
        laptop.cli().run("connect", "gemini-cli").expect(0);
        Path home = laptop.home().resolve(".cairn");
        Path jar = home.resolve("bin/cairn-cli.jar");
        JsonNode reset = Body.of("command", "make reset");
        String prompt = "Run make reset against staging.";
        Process bridge = laptop.cli()
                .through(home.resolve("bin/cairn"))
                .command("mcp", "--host", "gemini-cli")
                .start();
        try {
            await().atMost(Stack.PATIENCE)
                    .until(() -> !laptop.open("gemini-cli", shop)
                            .hook("AfterTool", "tool_input", reset)
                            .isEmpty());
            Path aside = Files.move(jar, home.resolve("aside.jar"));
            assertThat(laptop.open("gemini-cli", shop).hook("BeforeAgent", "prompt", prompt))
                    .contains(RULE);
            Files.move(aside, jar);

            laptop.cli().run("capture", "pause").expect(0);
            assertThat(laptop.open("gemini-cli", shop).hook("AfterTool", "tool_input", reset))
                    .isEmpty();
            laptop.cli().run("capture", "resume").expect(0);
        } finally {
            bridge.destroyForcibly().onExit().join();
        }
        assertThat(laptop.open("gemini-cli", shop).hook("BeforeAgent", "prompt", prompt))
                .contains(RULE);
        assertThat(laptop.open("gemini-cli", shop).hook("AfterTool", "tool_input", reset))
                .isEmpty();
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void gitHistoryIsSearchableAndUntrustedAndABlockSaysWhatHasMoved(User ann, Stack stack) throws IOException {
        Laptop laptop = Laptop.of(ann, stack);
        Path shop = Files.createDirectories(laptop.home().resolve("shop/docs/adr"))
                .getParent()
                .getParent();
        Cli cairn = laptop.cli().in(shop);
        Cli env = cairn.through(Path.of("/usr/bin/env"));
        env.run("git", "init", "-q").expect(0);
        env.run("git", "remote", "add", "origin", Shop.SSH).expect(0);
        Path record = Files.writeString(
                shop.resolve("docs/adr/0001-queue.md"),
                "# Queue\n## Status\nAccepted\n## Decision\nJobs go through Pulsar.\n");
        Files.writeString(shop.resolve("rates.py"), "VAT = 19\n");
        commit(env, "Round the walrus rates down");
        ann.remember(SCOPE, "The tax rates are kept in rates.py.");

        assertThat(cairn.run("ingest", "--git").expect(0).out())
                .contains("1 commit added", "1 decision record written");
        assertThat(ann.search(SCOPE, "walrus rates").text("block")).contains("by Bea", "rates.py");

        env.run("git", "mv", "rates.py", "tax.py").expect(0);
        Files.writeString(record, Files.readString(record).replace("Accepted", "Deprecated"));
        commit(env, "Name the file for taxes");

        assertThat(cairn.run("ingest", "--git").expect(0).out()).contains("1 commit added to " + SCOPE + ", 1 known");
        assertThat(ann.search(SCOPE, "Do jobs go through Pulsar?").text("block"))
                .contains("origin=\"third_party\"", "<claim>Decision record, status: Deprecated");
        assertThat(laptop.open("claude-code", shop).start())
                .contains("kept in rates.py", "rates.py was renamed to tax.py")
                .doesNotContain("Pulsar", "walrus");
        assertThat(cairn.mcp()
                        .call("memory_search", "query", "Where are the tax rates kept?", "scope", SCOPE)
                        .text("block"))
                .contains("rates.py was renamed to tax.py");
    }

    private static void commit(Cli env, String message) {
        env.run("git", "add", "-A").expect(0);
        env.run("git", "-c", "user.name=Bea", "-c", "user.email=bea@example.com", "commit", "-qm", message)
                .expect(0);
    }

    private static JsonNode turn(String role, String content) {
        return Body.of("role", role, "content", content);
    }

    private static String action(User user, String session, Object... fields) {
        ObjectNode request = Body.of("host", "codex", "scope", SCOPE, "session_id", session);
        return user.post("/hooks/action", request.setAll(Body.of(fields)))
                .expect(200)
                .text("block");
    }
}
