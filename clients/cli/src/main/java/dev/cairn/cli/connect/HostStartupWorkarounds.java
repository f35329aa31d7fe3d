package dev.cairn.cli.connect;

import dev.cairn.cli.config.TomlFileEditor;
import java.nio.file.Path;
import java.util.function.Predicate;

/**
 * Builds the {@link ConfigEntry}s that tune a host's start-up, so that it neither misses Cairn's tools nor stalls on
 * Cairn's plugin. No entry replaces a value that the user has set.
 */
final class HostStartupWorkarounds {
    private static final String WHAT = "start-up setting";
    private static final String REMARK = " # kept by `cairn connect`\n";

    private HostStartupWorkarounds() {}

    /**
     * Makes Codex wait longer for MCP servers. By default it waits one second and then calls its model without their
     * tools. Marking the server as required would also work, but then Codex would not start while Cairn is broken.
     */
    static ConfigEntry codexStartupWait(Path config) {
        String key = "mcp_optional_startup_grace_ms";
        return firstLine(
                config,
                key + " = 10000" + REMARK,
                text -> TomlFileEditor.of(text).tree().has(key));
    }

    /**
     * Turns off npm's retries. Before opencode loads any plugin, it has npm fetch a library that Cairn's plugin does
     * not use, and offline npm would retry for over a minute.
     */
    static ConfigEntry npmNoRetries(Path folder) {
        return npmSetting(folder, "fetch-retries", 0);
    }

    /** Shortens npm's timeout, which is otherwise five minutes on a network that drops packets. */
    static ConfigEntry npmShortTimeout(Path folder) {
        return npmSetting(folder, "fetch-timeout", 10_000);
    }

    /**
     * Adds a package.json so that npm reads this folder's .npmrc, and not one further up, such as in the user's home.
     */
    static ConfigEntry npmProject(Path folder) {
        return new ConfigEntry(
                folder.resolve("package.json"),
                WHAT,
                true,
                text -> text.isEmpty() ? "{}\n" : text,
                text -> text.equals("{}\n") ? "" : text);
    }

    private static ConfigEntry npmSetting(Path folder, String key, int value) {
        return firstLine(
                folder.resolve(".npmrc"),
                key + "=" + value + REMARK,
                text -> text.lines().anyMatch(line -> line.matches("\\s*" + key + "\\s*=.*")));
    }

    private static ConfigEntry firstLine(Path file, String line, Predicate<String> isSet) {
        return new ConfigEntry(
                file, WHAT, true, text -> isSet.test(text) ? text : line + text, text -> text.replace(line, ""));
    }
}
