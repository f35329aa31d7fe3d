package dev.cairn.evals.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Cli;
import dev.cairn.evals.harness.Mcp;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import dev.cairn.formats.settings.EnvFile;
import java.io.IOException;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@BlackBox
@Tag(BlackBox.STANDALONE)
class ConnectIT {
    @TempDir
    Path machine;

    @Test
    void teammateConnectsWithTheServedJarAndCanUndoIt(Stack stack, User ann) throws Exception {
        ann.remember("global", "Ann wants answers in metric units.", "tier", "pinned");
        Path jar = machine.resolve("cairn.jar");
        assertThat(stack.anonymous()
                        .root()
                        .send("GET", "/download/cairn.jar", null, BodyHandlers.ofFile(jar))
                        .statusCode())
                .isEqualTo(200);
        Path servers = Files.writeString(machine.resolve(".claude.json"), "{\n  \"theme\": \"dark\"\n}\n");
        Cli cli = cli(stack, ann).with(Map.of("CAIRN_URL", "", "CAIRN_TOKEN", ""));

        cli.run("connect", "claude-code", "--dry-run").expect(0);
        assertThat(machine).isDirectoryNotContaining("glob:**/{.claude,cairn home}");

        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        output(
                cli.environment(),
                ann.token(),
                java,
                "-jar",
                jar.toString(),
                "login",
                stack.url().toString(),
                "-");
        assertThat(output(cli.environment(), "", java, "-jar", jar.toString(), "connect", "claude-code"))
                .contains("is connected to " + stack.url(), "Captured:", "before-cairn");
        Files.delete(jar);
        Path registration = home().resolve("hosts/claude-code.env");
        String token = EnvFile.read(registration).get("CAIRN_TOKEN");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(registration)))
                .isEqualTo("rw-------");
        assertThat(stack.as(ann.name(), token).get("/status").text("token_kind"))
                .isEqualTo("agent");
        assertThat(servers).content().contains("\"theme\": \"dark\"").doesNotContain(token);

        JsonNode hooks =
                Json.MAPPER.readTree(machine.resolve(".claude/settings.json").toFile());
        assertThat(sessionStart(hooks, Map.of())).contains("metric units");
        assertThat(cli.run("connect", "claude-code", "--json").expect(0).each("files", "action"))
                .containsOnly("unchanged");
        assertThat(EnvFile.read(registration)).containsEntry("CAIRN_TOKEN", token);
        assertThat(cli.run("doctor").expect(0).out()).contains("8 tools");

        cli.run("connect", "claude-code", "--remove").expect(0);
        assertThat(servers).hasContent("{\n  \"theme\": \"dark\"\n}\n");
        stack.as(ann.name(), token).get("/status").expect(401);
        assertThat(sessionStart(hooks, Map.of())).contains("is not connected").doesNotContain("metric units");
    }

    @Test
    void pluginRunsTheHooksAndDoctorNamesARevokedToken(Stack stack, User ann) throws Exception {
        ann.remember("global", "Ann reviews pull requests on Mondays.", "tier", "pinned");
        Path plugin = Path.of("../clients/claude-code").toRealPath();
        JsonNode hooks = Json.MAPPER.readTree(plugin.resolve("hooks/hooks.json").toFile());
        Map<String, String> host = Map.of("CLAUDE_PLUGIN_ROOT", plugin.toString(), "CAIRN_HOME", home().toString());
        Cli cli = cli(stack, ann);
        assertThat(sessionStart(hooks, host)).isEmpty();

        cli.run("connect", "claude-code", "--plugin").expect(0);

        assertThat(machine.resolve(".claude.json")).doesNotExist();
        assertThat(sessionStart(hooks, host)).contains("on Mondays");
        ann.delete("/tokens/"
                + EnvFile.read(home().resolve("hosts/claude-code.env")).get("CAIRN_CONNECT_TOKEN_ID"));
        assertThat(cli.run("doctor").expect(1).out()).contains("was revoked", "Run `cairn connect claude-code`");
    }

    @Test
    void withNoHostItOffersTheInstalledOnesAndDoctorMissesAGrant(Stack stack, User ann) throws Exception {
        Path programs = Files.createDirectory(machine.resolve("programs"));
        assertThat(Files.createFile(programs.resolve("gemini")).toFile().setExecutable(true))
                .isTrue();
        Files.createDirectory(machine.resolve(".codex"));
        Cli cli = cli(stack, ann).with(Map.of("PATH", programs + ":/usr/bin:/bin"));

        assertThat(cli.run("connect").expect(0).out()).contains("cairn connect codex", "cairn connect gemini-cli");
        assertThat(home().resolve("hosts")).doesNotExist();

        cli.run("connect", "gemini-cli", "--tools", "all").expect(0);
        Path policy = machine.resolve(".gemini/policies/cairn.toml");
        String granted = Files.readString(policy);
        assertThat(ann.mcp(Mcp.Transport.STREAMABLE_HTTP, "?tools=all").tools())
                .filteredOn(tool -> granted.contains('"' + tool.name() + '"'))
                .hasSize(granted.split("\",\"", -1).length)
                .noneMatch(tool -> Boolean.TRUE.equals(tool.annotations().destructiveHint()));
        Files.delete(policy);
        assertThat(cli.run("doctor").expect(1).out()).contains("cannot call Cairn's tools without " + policy);
    }

    private Path home() {
        return machine.resolve("cairn home");
    }

    /** A machine of its own, with none of the variables that move a host's folder. */
    private Cli cli(Stack stack, User user) {
        return new Cli(
                Map.of(
                        "PATH", System.getenv("PATH"),
                        "JAVA_HOME", System.getProperty("java.home"),
                        "HOME", machine.toString(),
                        "CAIRN_HOME", home().toString(),
                        "CAIRN_NO_BUILD", "1",
                        "CAIRN_URL", stack.url().toString(),
                        "CAIRN_TOKEN", user.token()),
                machine,
                "");
    }

    /** Runs the registered command as the host would: in a shell that knows nothing of the server. */
    private String sessionStart(JsonNode hooks, Map<String, String> variables) throws Exception {
        Cli host = new Cli(
                        Map.of("PATH", System.getenv("PATH"), "HOME", machine.toString(), "CAIRN_HOOK_TIMEOUT", "60s"),
                        machine,
                        "")
                .with(variables);
        String input = Json.write(Map.of("session_id", "s1", "cwd", machine.toString(), "source", "startup"));
        return output(
                host.environment(),
                input,
                "sh",
                "-c",
                hooks.at("/hooks/SessionStart/0/hooks/0/command").asText());
    }

    private String output(Map<String, String> environment, String input, String... command)
            throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(List.of(command))
                .directory(machine.toFile())
                .redirectInput(
                        Files.writeString(machine.resolve("input"), input).toFile())
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(environment);
        Process process = builder.start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
        return printed;
    }
}
