package dev.cairn.evals.hosts;

import dev.cairn.core.json.Json;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Cli;
import dev.cairn.formats.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The npm package of each host, pinned. docs/limits.md names the same versions. */
enum HostPackage {
    CLAUDE_CODE("claude-code", "@anthropic-ai/claude-code", "2.1.358", "claude"),
    CODEX("codex", "@openai/codex", "0.177.4", "codex"),
    GEMINI_CLI("gemini-cli", "@google/gemini-cli", "0.72.0", "gemini"),
    OPENCODE("opencode", "opencode-ai", "1.19.5", "opencode");

    static final String NEEDS_NODE = "They need Node.js 20 or newer, with npm, on the PATH.";

    /** Cairn's name for the host. */
    final String id;

    final String command;
    private final String npmName;
    private final String version;

    HostPackage(String id, String npmName, String version, String command) {
        this.id = id;
        this.npmName = npmName;
        this.version = version;
        this.command = command;
    }

    /** The host's program in Cairn's cache, installed on first use. */
    Path program() throws IOException {
        Path folder = Settings.load().cache().resolve("hosts").resolve(id + "-" + version);
        if (!Files.exists(folder)) {
            Path unfinished = Files.createTempDirectory(Files.createDirectories(folder.getParent()), "installing");
            install(unfinished);
            Files.move(unfinished, folder);
        }
        return folder.resolve("node_modules/.bin").resolve(command);
    }

    static Optional<Path> onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Only the host's own install script is allowed. Those of Claude Code and opencode put the binary in place. */
    private void install(Path folder) throws IOException {
        Path npm = onPath("npm").orElseThrow(() -> new AssertionError("The real hosts cannot run. " + NEEDS_NODE));
        Files.writeString(
                folder.resolve("package.json"),
                Json.write(Body.of(
                        "dependencies", Map.of(npmName, version),
                        "allowScripts", Map.of(npmName + "@" + version, true))));
        // opencode's script starts opencode, which must not write in the user's own folders.
        Cli shell = new Cli(System.getenv(), folder, "", npm);
        for (String kind : new String[] {"CACHE", "CONFIG", "DATA", "STATE"}) {
            shell = shell.with(
                    Map.of("XDG_" + kind + "_HOME", folder.resolve("xdg").toString()));
        }
        shell.run("install", "--engine-strict", "--no-package-lock", "--no-audit", "--no-fund", "--no-update-notifier")
                .expect(0);
    }
}
