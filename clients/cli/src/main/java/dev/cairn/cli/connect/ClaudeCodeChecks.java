package dev.cairn.cli.connect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.doctor.DoctorReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Checks, for {@code cairn doctor}, the Claude Code settings that can stop Cairn working: the plugin, permission rules
 * and disabled hooks.
 */
record ClaudeCodeChecks(Path folder, HostRegistration registration, DoctorReport report) {
    private static final String PLUGIN = "cairn@cairn";

    void run() throws IOException {
        JsonNode settings = JsonConfigEntries.read(folder.resolve("settings.json"));
        plugin(settings.path("enabledPlugins").path(PLUGIN).asBoolean());
        overridingRules(settings.path("permissions"));
        if (settings.path("disableAllHooks").asBoolean()) {
            report.fail("claude-code hooks", "disableAllHooks is set in " + folder.resolve("settings.json") + ".");
        }
    }

    private void plugin(boolean enabled) throws IOException {
        String name = "claude-code plugin";
        boolean installed = JsonConfigEntries.read(folder.resolve("plugins/installed_plugins.json"))
                .path("plugins")
                .path(PLUGIN)
                .findValuesAsText("installPath")
                .stream()
                .anyMatch(path -> Files.isDirectory(Path.of(path)));
        if (!registration.plugin()) {
            if (installed && enabled) {
                report.warn(
                        name,
                        "It is installed too, so each hook runs twice. Run `cairn connect claude-code --plugin`.");
            }
        } else if (!installed) {
            report.fail(
                    name,
                    "It is not installed. Run `claude plugin marketplace add` with the address or folder of Cairn's"
                            + " repository, then `claude plugin install " + PLUGIN + "`.");
        } else if (!enabled) {
            report.fail(name, "It is turned off. Run `claude plugin enable " + PLUGIN + "`.");
        } else {
            report.ok(name, "installed");
        }
    }

    /** Warns of the user's deny and ask rules for Cairn's tools, because those override Cairn's allow rules. */
    private void overridingRules(JsonNode permissions) {
        String server = registration.plugin() ? ToolPermissions.PLUGIN_PREFIX : ToolPermissions.SERVER_PREFIX;
        List<String> tools = ToolPermissions.names(registration.tools()).stream()
                .map(tool -> server + "__" + tool)
                .toList();
        List<String> overriding = Stream.of("deny", "ask")
                .flatMap(list -> permissions.path(list).valueStream())
                .map(JsonNode::asText)
                .filter(rule -> rule.equals(server) || tools.stream().anyMatch(tool -> covers(rule, tool)))
                .toList();
        if (!overriding.isEmpty()) {
            report.warn(
                    "claude-code rules",
                    "Your deny or ask rules in " + folder.resolve("settings.json") + " override the grants: "
                            + String.join(", ", overriding) + ".");
        }
    }

    private static boolean covers(String rule, String tool) {
        return rule.endsWith("*") ? tool.startsWith(rule.substring(0, rule.length() - 1)) : tool.equals(rule);
    }
}
