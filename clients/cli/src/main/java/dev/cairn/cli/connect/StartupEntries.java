package dev.cairn.cli.connect;

import dev.cairn.cli.config.TomlText;
import java.nio.file.Path;
import java.util.function.Predicate;

/** Settings without which a host starts badly with Cairn. Each gives way to a value that the user has set. */
final class StartupEntries {
    private static final String WHAT = "start-up setting";
    private static final String REMARK = " # kept by `cairn connect`\n";

    private StartupEntries() {}

    /**
     * Codex gives MCP servers one second, then asks its model without them. Marking the server as required would also
     * make it wait, but then Codex would not start while Cairn is broken.
     */
    static ConfigEntry codexWaitsForTools(Path config) {
        String key = "mcp_optional_startup_grace_ms";
        return firstLine(
                config,
                key + " = 10000" + REMARK,
                text -> TomlText.of(text).tree().has(key));
    }

    /**
     * Before it loads any plugin, opencode has npm fetch its plugin library, which Cairn's does not use. Offline, npm
     * tries again for over a minute.
     */
    static ConfigEntry npmTriesOnce(Path folder) {
        return npmSetting(folder, "fetch-retries", 0);
    }

    /** On a network that drops packets, npm waits five minutes. */
    static ConfigEntry npmGivesUpSoon(Path folder) {
        return npmSetting(folder, "fetch-timeout", 10_000);
    }

    /** npm reads the .npmrc of the nearest folder that has a package.json, which could be the user's home. */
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
