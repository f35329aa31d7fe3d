package dev.cairn.cli.connect;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.config.JsonFileEditor;
import dev.cairn.cli.config.TomlFileEditor;
import dev.cairn.cli.hosts.Host;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostConfigFilesTest {
    @TempDir
    Path user;

    @ParameterizedTest
    @EnumSource(Host.class)
    void secondRunChangesNothingAndRemovalLeavesNoMention(Host host) throws IOException {
        assertThat(apply(host, true)).isNotEmpty();
        assertThat(apply(host, true)).isEmpty();

        for (PlannedConfigChange removed : apply(host, false)) {
            assertThat(removed.after().strip()).isIn("", "{}");
        }
        assertThat(apply(host, false)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"theme\":\"dark\"}",
                "{}\n",
                "// mine\n{\n\t\"theme\": \"dark\" // why, though\n}\n",
                "{\n    \"mcpServers\": {\n        \"other\": {\"command\": \"x\"}, /* kept */\n    },\n}\n",
                "\uFEFF{\r\n  \"名字\": \"😀 // no comment\",\r\n  \"n\": 1.50\r\n}\r\n",
                "{\n  \"hooks\": {\n    \"SessionStart\": [\n      {\"hooks\": [{\"command\": \"mine\"}]}\n    ]\n  }\n}",
                "{\n  \"hooks\": {\n    // none yet\n  }\n}\n"
            })
    void removalRestoresAJsonFileExactly(String original) throws IOException {
        Path file = write(".gemini/settings.json", original);

        apply(Host.GEMINI_CLI, true);
        JsonNode connected = json(file);
        assertThat(connected.at("/mcpServers/cairn/args/0").asText()).isEqualTo("mcp");
        assertThat(connected.at("/hooks/BeforeAgent/0/hooks/0/timeout").asInt()).isEqualTo(30_000);
        assertThat(Files.readString(file).contains("\r\n")).isEqualTo(original.contains("\r\n"));

        apply(Host.GEMINI_CLI, false);
        assertThat(Files.readString(file)).isEqualTo(original);
    }

    @Test
    void tomlKeepsCommentsAndValuesThatLookLikeTables() throws IOException {
        String original = """
                # my model
                notes = '''
                [mcp_servers.cairn]
                '''
                grid = [
                  [1, 2],
                ]

                [mcp_servers.other] # stays
                command = "x"
                # last word
                """;
        Path file = write(".codex/config.toml", original);

        apply(Host.CODEX, true);
        assertThat(Files.readString(file)).contains(original);
        assertThat(toml(file).path("mcp_optional_startup_grace_ms").asInt()).isEqualTo(10_000);
        assertThat(toml(file).at("/mcp_servers/cairn/command").asText()).endsWith("it's here/bin/cairn");

        apply(Host.CODEX, false);
        assertThat(Files.readString(file)).isEqualTo(original);
    }

    @Test
    void entryMadeByHandIsReplacedAndTheNextTableKeepsItsComment() throws IOException {
        Path file = write(".codex/config.toml", "[mcp_servers.cairn]\nurl = \"x\"\n\n# about tui\n[tui]\nx = 1\n");

        apply(Host.CODEX, true);

        assertThat(toml(file).at("/mcp_servers/cairn").has("url")).isFalse();
        assertThat(Files.readString(file)).contains("# about tui\n[tui]\nx = 1\n");
    }

    @Test
    void usersOwnRulesAndStartUpSettingsStay() throws IOException {
        Map<Path, String> originals = Map.of(
                user.resolve(".claude/settings.json"), "{\"permissions\": {\"allow\": [\"Bash(ls)\"]}}",
                user.resolve(".codex/config.toml"), "mcp_optional_startup_grace_ms = 5\n",
                user.resolve(".config/opencode/.npmrc"), "fetch-retries = 4",
                user.resolve(".config/opencode/package.json"), "{\"dependencies\": {}}");
        for (Map.Entry<Path, String> file : originals.entrySet()) {
            write(file.getKey().toString(), file.getValue());
        }
        List<Host> hosts = List.of(Host.CLAUDE_CODE, Host.CODEX, Host.OPENCODE);

        for (Host host : hosts) {
            apply(host, true);
        }
        assertThat(json(user.resolve(".claude/settings.json")).at("/permissions/allow"))
                .map(JsonNode::asText)
                .startsWith("Bash(ls)")
                .contains("mcp__cairn__memory_search", "mcp__cairn__memory_add")
                .noneMatch(rule -> rule.contains("forget"));
        assertThat(user.resolve(".codex/config.toml")).content().containsOnlyOnce("startup_grace");
        assertThat(user.resolve(".config/opencode/.npmrc")).content().containsOnlyOnce("fetch-retries");

        for (Host host : hosts) {
            apply(host, false);
        }
        originals.forEach((file, text) -> assertThat(file).content().isEqualTo(text));
    }

    @Test
    void kimiHooksHaveOnlyTheKeysThatItAccepts() throws IOException {
        Path file = write(".kimi-code/config.toml", "hooks = []\nmodel = \"k\"\n");

        apply(Host.KIMI_CODE, true);

        assertThat(toml(file).path("hooks"))
                .hasSize(5)
                .allSatisfy(
                        hook -> assertThat(hook.fieldNames()).toIterable().containsOnly("event", "command", "timeout"));
    }

    @Test
    void usersHookInCairnsGroupAndAdditionsToTheServerSurvive() throws IOException {
        apply(Host.CLAUDE_CODE, true);
        Path hooks = user.resolve(".claude/settings.json");
        Path servers = user.resolve(".claude.json");
        JsonNode mine = JsonFileEditor.of("{\"command\":\"mine\"}").at(JsonPointer.empty());
        Files.writeString(
                hooks,
                JsonFileEditor.of(Files.readString(hooks))
                        .append(JsonPointer.compile("/hooks/Stop/0/hooks"), mine)
                        .text());
        Files.writeString(
                servers,
                JsonFileEditor.of(Files.readString(servers))
                        .put(JsonPointer.compile("/mcpServers/cairn/env"), mine)
                        .text());

        apply(Host.CLAUDE_CODE, true);
        assertThat(json(servers).at("/mcpServers/cairn/env")).isEqualTo(mine);

        apply(Host.CLAUDE_CODE, false);
        assertThat(json(hooks).toString()).isEqualTo("{\"hooks\":{\"Stop\":[{\"hooks\":[{\"command\":\"mine\"}]}]}}");
    }

    @Test
    void linkedFileStaysALinkAndItsBackupStaysPrivate() throws IOException {
        Path real = write("dotfiles/claude.json", "{\"a\": 1}");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(user.resolve(".claude.json"), real);

        Path backup = plan(Host.CLAUDE_CODE, true).get(0).apply();

        assertThat(link).isSymbolicLink();
        assertThat(json(real).has("mcpServers")).isTrue();
        assertThat(backup).hasContent("{\"a\": 1}");
        for (Path file : List.of(real, backup)) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-r-----");
        }
    }

    @Test
    void damagedFileIsNamedWithoutItsContent() throws IOException {
        Path file = write(".cursor/mcp.json", "{\n\"key\": hunter2}");
        assertThatThrownBy(() -> plan(Host.CURSOR, true))
                .hasMessageContaining(file + ": it is not valid JSON at line 2")
                .hasMessageNotContaining("hunter2");

        Files.writeString(file, "{}", UTF_16);
        assertThatThrownBy(() -> plan(Host.CURSOR, true)).hasMessageContaining("not UTF-8");

        Files.writeString(file, "{\"mcpServers\": []}");
        assertThatThrownBy(() -> plan(Host.CURSOR, true)).hasMessageContaining("/mcpServers in it is not an object");
    }

    @Test
    void windowsHostsStartTheScriptThroughCmd() {
        LauncherScript launcher = new LauncherScript(Path.of("/Users/a b/.cairn"), true);

        assertThat(launcher.bridge(Host.CODEX, "core")).startsWith("cmd", "/c", "/Users/a b/.cairn/bin/cairn.cmd");
        assertThat(launcher.hook(Host.CODEX, Host.CODEX.event("Stop")))
                .isEqualTo("\"/Users/a b/.cairn/bin/cairn.cmd\" hook Stop --host codex");
    }

    private List<PlannedConfigChange> plan(Host host, boolean wanted) {
        Settings settings = Settings.of(Map.of("HOME", user.toString(), "CAIRN_HOME", user + "/it's here"));
        return PlannedConfigChange.plan(
                wanted
                        ? new HostConfigFiles(host, settings, "core").toConnect(false)
                        : new HostConfigFiles(host, settings, "core").toDisconnect());
    }

    private List<PlannedConfigChange> apply(Host host, boolean wanted) throws IOException {
        List<PlannedConfigChange> needed = plan(host, wanted).stream()
                .filter(PlannedConfigChange::isNeeded)
                .toList();
        for (PlannedConfigChange change : needed) {
            change.apply();
        }
        return needed;
    }

    private Path write(String name, String content) throws IOException {
        Files.createDirectories(user.resolve(name).getParent());
        return Files.writeString(user.resolve(name), content);
    }

    private static JsonNode json(Path file) throws IOException {
        return JsonFileEditor.of(Files.readString(file).replace("\uFEFF", "")).at(JsonPointer.empty());
    }

    private static JsonNode toml(Path file) throws IOException {
        return TomlFileEditor.of(Files.readString(file)).tree();
    }
}
