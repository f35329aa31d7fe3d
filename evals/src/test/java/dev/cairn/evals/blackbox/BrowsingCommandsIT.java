package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Cli;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that list, show and correct, and what helps a person to find them. */
@BlackBox
@Tag(BlackBox.STANDALONE)
class BrowsingCommandsIT {
    @Test
    void memoryIsListedShownEditedDeletedAndRestored(User ann) {
        ann.remember("global", "I prefer tabs in Makefiles.");
        String id = ann.remember(
                        "repo:shop", "Orders are queued in RabbitMQ.", "key", "ops/queue", "tags", List.of("infra"))
                .text("result.memory_id");
        Cli cli = ann.cli();

        Cli.Run page = cli.run("list", "--limit", "1").expect(0);
        assertThat(page.out()).startsWith(id).contains("repo:shop", "RabbitMQ").doesNotContain("tabs");
        assertThat(page.err()).contains("--cursor");

        cli.run("edit", "ops/queue", "--tier", "pinned", "Orders are queued in Kafka (卡夫卡).")
                .expect(0);
        cli.with(Map.of("VISUAL", "printf 'Orders are queued in NATS.' >"))
                .run("edit", id)
                .expect(0);
        assertThat(cli.run("show", id).expect(0).out())
                .startsWith("Orders are queued in NATS.")
                .contains("pinned", "infra");
        assertThat(cli.run("show", id, "--history").expect(0).out()).containsSubsequence("RabbitMQ", "卡夫卡", "NATS");

        cli.run("delete", "ops/queue").expect(0);
        assertThat(ann.found("repo:shop", "orders queue")).noneMatch(text -> text.contains("NATS"));
        cli.run("delete", "--undo", id).expect(0);
        assertThat(ann.get("/memories/" + id).text("status")).isEqualTo("active");
        assertThat(cli.run("show", "nothing").expect(1).err()).containsIgnoringCase("memory");
    }

    @Test
    void sessionsAndTasksAreListedAndRead(User ann) {
        ann.converse("repo:shop", "standup 12", Body.of("role", "user", "content", "We deploy on Thursdays."));
        String task = ann.post(
                        "/tasks/begin",
                        Body.of(
                                "project",
                                "shop",
                                "workspace_path",
                                "/src/shop",
                                "objective",
                                "Move refunds to the ledger"))
                .expect(200)
                .text("workstream_id");
        Cli cli = ann.cli();

        assertThat(cli.run("sessions").expect(0).out()).contains("repo:shop", "1 turn", "standup 12");
        assertThat(cli.run("sessions", "standup 12").expect(0).out()).isEqualTo("1 user> We deploy on Thursdays.\n");
        assertThat(cli.run("tasks", "--status", "open").expect(0).out()).contains(task, "Move refunds");
        assertThat(cli.run("tasks", task).expect(0).out()).contains("Move refunds to the ledger");
    }

    @Test
    void helpIsGroupedAndBashCompletes(User ann, @TempDir Path folder) throws IOException {
        assertThat(ann.cli().run("--help").expect(0).out())
                .containsSubsequence(
                        "Get started:", "connect", "Save and correct:", "edit", "Look something up:", "tasks");

        Files.writeString(
                folder.resolve("cairn.bash"),
                ann.cli().run("completion").expect(0).out());
        String offered =
                ann.cli().in(folder).runScript("/bin/bash", "-c", """
                source ./cairn.bash
                offer() { COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE="$*"; _complete_cairn; echo "${COMPREPLY[*]}"; }
                offer cairn ses; offer cairn upg; offer cairn show --hi
                """).expect(0).out();
        assertThat(offered.lines()).containsExactly("sessions", "upgrade", "--history");
    }
}
