package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Cli;
import dev.cairn.evals.harness.Cli.Run;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@BlackBox
@Tag(BlackBox.STANDALONE)
class CommandLineIT {
    @Test
    void rememberedFactIsFoundFromAnyScopeEvenInThePosixLocale(User ann) {
        Cli cli = ann.cli().with(Map.of("LC_ALL", "C"));

        Run saved = cli.reading("The pager rota for 支付 changes on Mondays.\n")
                .run("remember", "--scope", "repo:ops", "--key", "pager", "-");
        Run changed =
                cli.run("remember", "--scope=repo:ops", "--key=pager", "--json", "@dana holds the pager this week.");

        assertThat(saved.expect(0).out()).startsWith("Remembered as memory").contains("repo:ops");
        assertThat(changed.expect(0).text("result.outcome")).isEqualTo("updated");
        assertThat(cli.run("search", "who", "holds", "the", "pager").expect(0).out())
                .contains("@dana holds the pager");
    }

    @Test
    void ingestTakesAFileOrStandardInputAndAddsOnlyWhatIsNew(User ann, @TempDir Path folder) throws IOException {
        String turn = "{\"role\": \"user\", \"content\": \"We deploy on Thursdays. 周四上线。\"}";
        Files.writeString(
                folder.resolve("chat.json"),
                "{\"scope\": \"repo:ops\", \"session_id\": \"s\", \"turns\": [" + turn + "]}");

        Run first = ann.cli().in(folder).run("ingest", "chat.json");
        Run again = ann.cli().reading("[" + turn + "]").run("ingest", "--scope=repo:ops", "--session-id=s", "--json");

        assertThat(first.expect(0).out()).contains("1 turn added to session s");
        assertThat(again.expect(0).number("result.skipped")).isEqualTo(1);
        assertThat(ann.cli().run("search", "deploy", "--json").each("hits", "text"))
                .containsExactly("We deploy on Thursdays. 周四上线。");
    }

    @Test
    void erasedDecisionRecordStaysOutOfLaterRunsOfIngest(User ann, @TempDir Path folder) throws IOException {
        Cli cli = ann.cli().in(folder);
        Cli env = cli.through(Path.of("/usr/bin/env"));
        Path records = Files.createDirectories(folder.resolve("adr"));
        String layout = "# %s\n## Status\n%s\n## Decision\n%s\n";
        Files.writeString(records.resolve("2.md"), layout.formatted("Queue", "Accepted", "Jobs go through Pulsar."));
        Files.writeString(records.resolve("3.md"), layout.formatted("Cache", "Accepted", "Forecasts lie on disk."));
        env.run("git", "init", "-q").expect(0);
        for (String status : List.of("Accepted", "Deprecated")) {
            Files.writeString(records.resolve("1.md"), layout.formatted("Export", status, "Osprey Marine gets CSV."));
            env.run("git", "add", "-A").expect(0);
            env.run("git", "-c", "user.name=Bea", "-c", "user.email=bea@example.com", "commit", "-qm", "Decide")
                    .expect(0);
            if (status.equals("Accepted")) {
                cli.run("ingest", "--git", "--scope=repo:ops").expect(0);
                String queue = cli.run("search", "Pulsar", "-k", "1", "--json")
                        .each("hits", "memory_id")
                        .get(0);
                cli.run("forget", "Osprey Marine", "--memory", queue, "--yes").expect(0);
            }

            assertThat(cli.run("ingest", "--git", "--scope=repo:ops").expect(0).out())
                    .contains("0 decision records written, 3 known");
            assertThat(cli.run("list", "--json").expect(0).each("items", "content"))
                    .singleElement()
                    .asString()
                    .contains("Forecasts");
        }
        assertThat(cli.run("remember", "Osprey Marine is a customer again.")
                        .expect(0)
                        .out())
                .startsWith("Remembered");
    }

    @Test
    void briefOutsideACheckoutIsOfTheScopeThatHooksGiveTheFolder(User ann, @TempDir Path folder) throws IOException {
        ann.remember("repo:sketches", "Sketches are drawn in charcoal.");

        assertThat(ann.cli()
                        .in(Files.createDirectory(folder.resolve("sketches")))
                        .run("brief")
                        .expect(0)
                        .out())
                .contains("charcoal");
    }

    @Test
    void ownerAddsAUserWhoMakesAnAgentsToken(Stack stack) {
        String name = "cli-" + UUID.randomUUID();
        String token = stack.cli().run("user", "add", name).expect(0).out().strip();
        Run agent = stack.as(name, token).cli().run("token", "create", "bot", "--agent", "--json");

        assertThat(agent.expect(0).text("kind")).isEqualTo("agent");
        stack.as(name, agent.text("token")).get("/status").expect(200);
    }

    @Test
    void eachKindOfFailureHasItsExitCodeAndCause(User ann, Stack stack) {
        Run refused = ann.cli().run("remember", "--kind", "rumour", "--json", "The office closes at six.");

        assertThat(refused.expect(1).err()).contains("kind must be one of");
        assertThat(refused.number("status")).isEqualTo(400);
        assertThat(ann.cli().run("serach", "office").expect(2).err()).contains("search");
        assertThat(stack.as("nobody", "not-a-token")
                        .cli()
                        .run("search", "office")
                        .expect(4)
                        .err())
                .contains("CAIRN_TOKEN");
    }
}
