package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Cli;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code cairn up}, {@code status} and {@code logs} promise. */
@BlackBox
@Tag(BlackBox.RESTARTS)
class LifecycleIT {
    private static final String SCOPE = "repo:lifecycle";
    private static final String FACT = "The staging database is called heron.";

    @Test
    void upLeavesAloneWhatIsRunningAndSaysHowToUseIt(Stack stack) {
        Cli.Run status = status(stack);
        assertThat(status.text("ready")).isEqualTo("true");
        assertThat(status.each("processes", "name")).contains("postgres", stack.gateway());

        Cli.Run up = stack.isCluster()
                ? stack.cli().run("up", "--cluster")
                : stack.cli().run("up");

        assertThat(up.expect(0).out()).contains(stack.url() + "/mcp", "secrets.env", "remember");
        assertThat(status(stack).json()).isEqualTo(status.json());
    }

    @Test
    void afterAKillUpRestartsOnlyThatProcessAndNothingIsLost(Stack stack, User ann) throws IOException {
        ann.remember(SCOPE, FACT);
        Cli.Run before = status(stack);

        stack.kill("postgres");
        // As after a reboot, the id in PostgreSQL's lock file now belongs to another process.
        Files.writeString(
                stack.home().resolve("postgres/postmaster.pid"),
                ProcessHandle.current().pid() + "\n");
        assertThat(status(stack).text("ready")).isEqualTo("false");
        stack.up();

        Cli.Run after = status(stack);
        assertThat(after.each("processes", "port")).isEqualTo(before.each("processes", "port"));
        Map<String, String> others = pids(before);
        others.remove("postgres");
        assertThat(pids(after)).containsAllEntriesOf(others);
        assertThat(ann.found(SCOPE, "staging database")).contains(FACT);
    }

    @Test
    void secretsAreInOnePrivateFileAndOnNoCommandLine(Stack stack) throws IOException {
        Path file = stack.home().resolve("secrets.env");
        List<String> secrets = Files.readAllLines(file).stream()
                .map(line -> line.substring(line.indexOf('=') + 1))
                .toList();

        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(stack.cli().run("logs", "-n", "100000").expect(0).out())
                .contains("postgres | ")
                .doesNotContain(secrets);
        for (String pid : pids(status(stack)).values()) {
            ProcessHandle process = ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
            assertThat(process.info().commandLine().orElseThrow()).doesNotContain(secrets);
        }
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void aSecondHomeIsToldWhatKeepsItFromStarting(Stack stack, @TempDir Path home) {
        Cli second = stack.cli().with(Map.of("CAIRN_HOME", home.toString()));
        Cli elsewhere = second.with(Map.of("CAIRN_PORT", String.valueOf(Stack.freePort())));
        String nowhere = "postgresql://cairn:hunter2@127.0.0.1:" + Stack.freePort() + "/cairn";
        String firstHomes =
                "postgresql://cairn:hunter2@127.0.0.1:" + status(stack).text("processes.0.port") + "/cairn";

        try {
            assertThat(second.run("up").expect(1).err()).contains("already in use", "CAIRN_PORT");
            assertThat(elsewhere
                            .with(Map.of("CAIRN_DB_URL", nowhere))
                            .run("up")
                            .expect(1)
                            .err())
                    .contains("Nothing answers at", "CAIRN_DB_URL");
            assertThat(elsewhere
                            .with(Map.of("CAIRN_DB_URL", firstHomes))
                            .run("up")
                            .expect(1)
                            .err())
                    .contains("standalone stopped while starting", "The database refused the login")
                    .doesNotContain("hunter2");

            assertThat(second.run("status", "--json").text("database"))
                    .isEqualTo(firstHomes.replace("cairn:hunter2@", ""));
            assertThat(elsewhere.run("up").expect(1).err()).contains("The database refused the login");
        } finally {
            second.run("down");
        }
        assertThat(status(stack).text("ready")).isEqualTo("true");
    }

    private static Cli.Run status(Stack stack) {
        return stack.cli().run("status", "--json").expect(0);
    }

    private static Map<String, String> pids(Cli.Run status) {
        Map<String, String> pids = new HashMap<>();
        status.at("processes")
                .forEach(process -> pids.put(
                        process.path("name").asText(), process.path("pid").asText()));
        return pids;
    }
}
