package dev.cairn.cli.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.capture.CaptureRules;
import dev.cairn.cli.hosts.Host;
import dev.cairn.core.json.Json;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ToolCallCaptureFilterTest {
    /** The home has no server, so this is the answer to a call that the rules let through. */
    private static final String PASSED = "not_started";

    @TempDir
    Path home;

    private final List<String> roots = new ArrayList<>();
    private McpBridge bridge;
    private JsonNode answer;

    @Test
    void callsFromOrAboutAnExcludedFolderAreNotSent() throws IOException {
        start(Host.CODEX, Map.of());
        exclude(home.resolve("nda"));
        assertThat(search(Map.of())).isEqualTo(PASSED);
        assertThat(search(Map.of("workspace_path", home.resolve("nda/src").toString())))
                .isEqualTo("capture_excluded");

        exclude(Path.of(""));
        assertThat(search(Map.of())).isEqualTo("capture_excluded");

        start(Host.CURSOR, Map.of());
        assertThat(search(Map.of())).isEqualTo(PASSED);
    }

    @Test
    void editorIsAskedWhichFoldersAreOpen() throws IOException {
        exclude(home.resolve("my nda"));
        roots.add(home.resolve("shop").toUri().toString());
        start(Host.CODEX, Map.of("roots", Map.of()));
        assertThat(search(Map.of())).isEqualTo(PASSED);

        for (String uri : List.of(home.resolve("my nda").toUri().toString(), "file://" + home.resolve("my nda"))) {
            roots.set(0, uri);
            bridge.receive(Json.write(Map.of("method", "notifications/roots/list_changed")));
            assertThat(search(Map.of())).isEqualTo("capture_excluded");
        }
    }

    @Test
    void pauseStopsEvenABridgeThatNamesNoHost() throws IOException {
        start(null, Map.of());
        CaptureRules.load(home, Host.CODEX).pausedAt(Instant.EPOCH).save(home, Host.CODEX);

        assertThat(search(Map.of())).isEqualTo("capture_paused");
    }

    private void start(Host host, Map<String, Object> capabilities) {
        bridge = new McpBridge(
                new McpServerClient(() -> Settings.of(Map.of("CAIRN_HOME", home.toString())), "core"),
                host,
                this::hear);
        bridge.receive(
                Json.write(Map.of("id", 0, "method", "initialize", "params", Map.of("capabilities", capabilities))));
    }

    private void hear(String line) {
        answer = Json.read(line, JsonNode.class);
        if (answer.path("method").asText().equals("roots/list")) {
            Object listed = roots.stream().map(uri -> Map.of("uri", uri)).toList();
            bridge.receive(Json.write(Map.of("id", answer.get("id"), "result", Map.of("roots", listed))));
        }
    }

    private String search(Map<String, String> arguments) {
        bridge.receive(Json.write(Map.of(
                "id", 1, "method", "tools/call", "params", Map.of("name", "memory_search", "arguments", arguments))));
        return Json.read(answer.at("/result/content/0/text").asText(), JsonNode.class)
                .path("error")
                .asText();
    }

    private void exclude(Path folder) throws IOException {
        CaptureRules.load(home, Host.CODEX)
                .withPaths(List.of(), List.of(folder))
                .save(home, Host.CODEX);
    }
}
