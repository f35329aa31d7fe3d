package dev.cairn.cli.connect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.cli.hosts.HookEvent;
import dev.cairn.cli.hosts.Host;
import dev.cairn.core.json.Json;
import dev.cairn.formats.settings.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Lists the {@link ConfigEntry}s (MCP server, hooks, instructions and so on) that connect an agent host to Cairn, and
 * the files that they go in. No entry holds a secret or goes in a project's folder.
 */
final class HostConfigFiles {
    private static final String SERVERS = "mcpServers";
    private static final int MILLISECONDS = 1000;

    private final Host host;
    private final Settings settings;
    private final LauncherScript launcher;
    private final List<String> bridge;
    private final Path user;
    private final String tools;
    private final String instructions;

    HostConfigFiles(Host host, Settings settings, String tools) {
        this.host = host;
        this.tools = tools;
        instructions =
                TextConfigEntries.template(tools.equals("readonly") ? "instructions-readonly.md" : "instructions.md");
        this.settings = settings;
        launcher = LauncherScript.in(settings.home());
        bridge = launcher.bridge(host, tools);
        user = settings.path(launcher.windows() ? "USERPROFILE" : "HOME")
                .orElseGet(() -> Path.of(System.getProperty("user.home")));
    }

    /** Returns the folder in which the host keeps the user's settings. */
    Path folder() {
        return switch (host) {
            case CLAUDE_CODE -> folder("CLAUDE_CONFIG_DIR", ".claude");
            case CODEX -> folder("CODEX_HOME", ".codex");
            case KIMI_CODE -> folder("KIMI_CODE_HOME", ".kimi-code");
            case OPENCODE -> folder("XDG_CONFIG_HOME", ".config").resolve("opencode");
            case CURSOR -> user.resolve(".cursor");
            case VSCODE -> applicationData().resolve("Code/User");
            case GEMINI_CLI -> folder("GEMINI_CLI_HOME", "").resolve(".gemini");
        };
    }

    /**
     * Returns the entries that connect the host. If Cairn's Claude Code plugin is used, it provides the usual entries,
     * so those are returned as removals.
     */
    List<ConfigEntry> toConnect(boolean plugin) {
        return plugin
                ? Stream.concat(entries().stream().map(ConfigEntry::asRemoval), neededWithPlugin().stream())
                        .toList()
                : entries();
    }

    /** Returns the entries that take Cairn out of the host's files. */
    List<ConfigEntry> toDisconnect() {
        return Stream.concat(entries().stream(), neededWithPlugin().stream())
                .map(ConfigEntry::asRemoval)
                .toList();
    }

    private List<ConfigEntry> entries() {
        return switch (host) {
            case CLAUDE_CODE -> claudeCode(folder());
            case CODEX -> codex(folder());
            case KIMI_CODE -> kimiCode(folder());
            case OPENCODE -> opencode(folder());
            case CURSOR -> cursor(folder());
            case VSCODE -> vsCode(folder());
            case GEMINI_CLI -> geminiCli(folder());
        };
    }

    /**
     * Returns the entries that allow the tools of Cairn's Claude Code plugin, which the plugin cannot do itself. Other
     * hosts have none.
     */
    private List<ConfigEntry> neededWithPlugin() {
        return host == Host.CLAUDE_CODE
                ? List.of(ToolPermissions.claudeCode(
                        folder().resolve("settings.json"), ToolPermissions.PLUGIN_PREFIX, tools))
                : List.of();
    }

    private List<ConfigEntry> claudeCode(Path folder) {
        return List.of(
                JsonConfigEntries.server(
                        folder("CLAUDE_CONFIG_DIR", "").resolve(".claude.json"), SERVERS, typedServer()),
                JsonConfigEntries.hooks(folder.resolve("settings.json"), groups(1)),
                ToolPermissions.claudeCode(folder.resolve("settings.json"), ToolPermissions.SERVER_PREFIX, tools),
                TextConfigEntries.passage(folder.resolve("CLAUDE.md"), instructions));
    }

    private List<ConfigEntry> codex(Path folder) {
        return List.of(
                TomlConfigEntries.server(folder.resolve("config.toml"), server()),
                HostStartupWorkarounds.codexStartupWait(folder.resolve("config.toml")),
                JsonConfigEntries.hooks(folder.resolve("hooks.json"), groups(1)),
                TextConfigEntries.passage(folder.resolve("AGENTS.md"), instructions));
    }

    private List<ConfigEntry> kimiCode(Path folder) {
        Map<String, JsonNode> hooks =
                byEvent(event -> object().put("event", event.name()).setAll(hook(event, 1)));
        return List.of(
                JsonConfigEntries.server(folder.resolve("mcp.json"), SERVERS, server()),
                TomlConfigEntries.hooks(folder.resolve("config.toml"), List.copyOf(hooks.values())),
                TextConfigEntries.passage(folder.resolve("AGENTS.md"), instructions));
    }

    /**
     * Returns opencode's entries. The instructions for the agent go in cairn.md, because creating an AGENTS.md would
     * stop opencode from reading the user's CLAUDE.md.
     */
    private List<ConfigEntry> opencode(Path folder) {
        Path commented = folder.resolve("opencode.jsonc");
        Path config = Files.exists(commented) ? commented : folder.resolve("opencode.json");
        Path notes = folder.resolve("cairn.md");
        String plugin = TextConfigEntries.template("opencode-plugin.js").formatted(Json.write(launcher.command()));
        return List.of(
                JsonConfigEntries.server(
                        config, "mcp", object().put("type", "local").set("command", Json.tree(bridge))),
                JsonConfigEntries.listed(config, ConfigEntry.INSTRUCTIONS, "/instructions", List.of(notes.toString())),
                HostStartupWorkarounds.npmNoRetries(folder),
                HostStartupWorkarounds.npmShortTimeout(folder),
                HostStartupWorkarounds.npmProject(folder),
                TextConfigEntries.whole(folder.resolve("plugins/cairn.js"), ConfigEntry.HOOKS, plugin),
                TextConfigEntries.whole(notes, ConfigEntry.INSTRUCTIONS, instructions));
    }

    /**
     * Returns Cursor's entries. Cursor has no user-wide instructions file, so its agent gets only the instructions that
     * the MCP server sends.
     */
    private List<ConfigEntry> cursor(Path folder) {
        return List.of(
                JsonConfigEntries.server(folder.resolve("mcp.json"), SERVERS, typedServer()),
                JsonConfigEntries.versionedHooks(folder.resolve("hooks.json"), byEvent(event -> hook(event, 1))));
    }

    private List<ConfigEntry> vsCode(Path profile) {
        String everywhere = "---\napplyTo: \"**\"\n---\n" + instructions;
        return List.of(
                JsonConfigEntries.server(profile.resolve("mcp.json"), "servers", typedServer()),
                TextConfigEntries.whole(
                        profile.resolve("prompts/cairn.instructions.md"), ConfigEntry.INSTRUCTIONS, everywhere));
    }

    private List<ConfigEntry> geminiCli(Path folder) {
        return List.of(
                JsonConfigEntries.server(folder.resolve("settings.json"), SERVERS, server()),
                JsonConfigEntries.hooks(folder.resolve("settings.json"), groups(MILLISECONDS)),
                ToolPermissions.geminiCli(folder.resolve("policies/cairn.toml"), tools),
                TextConfigEntries.passage(folder.resolve("GEMINI.md"), instructions));
    }

    private Path applicationData() {
        if (launcher.windows()) {
            return folder("APPDATA", "AppData/Roaming");
        }
        return System.getProperty("os.name").startsWith("Mac")
                ? user.resolve("Library/Application Support")
                : folder("XDG_CONFIG_HOME", ".config");
    }

    private Path folder(String setting, String fallback) {
        return settings.path(setting).orElseGet(() -> user.resolve(fallback));
    }

    private ObjectNode server() {
        return object().put("command", bridge.get(0)).set("args", Json.tree(bridge.subList(1, bridge.size())));
    }

    private ObjectNode typedServer() {
        return object().put("type", "stdio").setAll(server());
    }

    private ObjectNode hook(HookEvent event, int unitsInASecond) {
        return object().put("command", launcher.hook(host, event))
                .put("timeout", event.timeoutSeconds() * unitsInASecond);
    }

    /**
     * Defines a hook that calls a tool of the running {@code cairn mcp} process. The tool's input names only the fields
     * that this event has, since Codex fails on any other.
     */
    private ObjectNode bridgeHook(HookEvent event) {
        ObjectNode hook = object().put("type", "mcp_tool")
                .put("server", ConfigEntry.NAME)
                .put("tool", HookEvent.BRIDGE_TOOL)
                .put("timeout", event.timeoutSeconds());
        ObjectNode input = hook.putObject("input").put("hook_event_name", event.name());
        Stream.of(
                        "session_id",
                        "cwd",
                        "tool_input",
                        host == Host.CLAUDE_CODE ? "agent_id" : null,
                        event.purpose() == HookEvent.Purpose.AFTER_TOOL ? "tool_response" : null,
                        event.purpose() == HookEvent.Purpose.FAILED_TOOL ? "error" : null)
                .filter(Objects::nonNull)
                .forEach(field -> input.put(field, "${" + field + "}"));
        return hook;
    }

    private Map<String, JsonNode> groups(int unitsInASecond) {
        return byEvent(event -> {
            ObjectNode group = object();
            if (event.isAboutTools()) {
                group.put("matcher", event.tools());
            }
            group.putArray("hooks")
                    .add(
                            event.isAboutTools() && host.callsBridgeTool()
                                    ? bridgeHook(event)
                                    : object().put("type", "command").<ObjectNode>setAll(hook(event, unitsInASecond)));
            return group;
        });
    }

    private Map<String, JsonNode> byEvent(Function<HookEvent, JsonNode> definition) {
        Map<String, JsonNode> definitions = new LinkedHashMap<>();
        host.events().forEach(event -> definitions.put(event.name(), definition.apply(event)));
        return definitions;
    }

    private static ObjectNode object() {
        return Json.MAPPER.createObjectNode();
    }
}
