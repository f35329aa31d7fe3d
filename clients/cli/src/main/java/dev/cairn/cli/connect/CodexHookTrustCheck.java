package dev.cairn.cli.connect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.cli.config.ConfigFile;
import dev.cairn.cli.config.TomlFileEditor;
import dev.cairn.cli.doctor.DoctorReport;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.Digests;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Checks that Codex trusts Cairn's hooks. Codex silently skips a hook whose hash the user has not approved. */
final class CodexHookTrustCheck {
    private static final String NAME = "codex hook trust";

    private final JsonNode config;
    private final List<String> skipped = new ArrayList<>();
    private final List<String> changed = new ArrayList<>();

    private CodexHookTrustCheck(JsonNode config) {
        this.config = config;
    }

    static void check(Path folder, DoctorReport report) throws IOException {
        CodexHookTrustCheck trust = new CodexHookTrustCheck(
                TomlFileEditor.of(ConfigFile.read(folder.resolve("config.toml")).text())
                        .tree());
        JsonNode events = JsonConfigEntries.read(folder.resolve("hooks.json")).path("hooks");
        for (Map.Entry<String, JsonNode> event : events.properties()) {
            for (int group = 0; group < event.getValue().size(); group++) {
                trust.read(event.getKey(), group, event.getValue().path(group));
            }
        }
        String advice = ". In Codex, run /hooks and trust Cairn's hooks.";
        if (!trust.config.at("/features/hooks").asBoolean(true)) {
            report.fail(NAME, "Hooks are off. Take `hooks = false` out of " + folder.resolve("config.toml") + ".");
        } else if (!trust.skipped.isEmpty()) {
            report.fail(NAME, "Codex skips " + String.join(", ", trust.skipped) + advice);
        } else if (!trust.changed.isEmpty()) {
            // This is only a warning, since another version of Codex may compute the hash differently.
            report.warn(NAME, "Changed since you trusted them: " + String.join(", ", trust.changed) + advice);
        } else {
            report.ok(NAME, "trusted");
        }
    }

    private void read(String event, int groupIndex, JsonNode group) throws IOException {
        String label = new PropertyNamingStrategies.SnakeCaseStrategy().translate(event);
        for (int index = 0; index < group.path("hooks").size(); index++) {
            if (group.path("hooks").path(index) instanceof ObjectNode hook && LauncherScript.isHook(hook)) {
                String place = "hooks.json:" + label + ":" + groupIndex + ":" + index;
                List<String> trusted = config.at("/hooks/state")
                        .propertyStream()
                        .filter(state -> state.getKey().endsWith(place))
                        .map(Map.Entry::getValue)
                        .filter(state -> state.has("trusted_hash")
                                && state.path("enabled").asBoolean(true))
                        .map(state -> state.path("trusted_hash").asText())
                        .toList();
                if (!trusted.contains(hash(label, group, hook))) {
                    (trusted.isEmpty() ? skipped : changed).add(event);
                }
            }
        }
    }

    /**
     * Computes a hook's hash as Codex does: over the event, the matcher and the hook with its defaults, as JSON with
     * sorted keys.
     */
    private static String hash(String label, JsonNode group, ObjectNode hook) throws IOException {
        ObjectNode filled = hook.deepCopy();
        if (hook.has("command")) {
            filled.put("async", hook.path("async").asBoolean());
        }
        ObjectNode identity = group.deepCopy();
        identity.put("event_name", label).putArray("hooks").add(filled);
        return "sha256:"
                + Digests.sha256(Json.MAPPER
                        .writer()
                        .with(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
                        .writeValueAsBytes(identity));
    }
}
