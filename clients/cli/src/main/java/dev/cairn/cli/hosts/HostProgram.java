package dev.cairn.cli.hosts;

import java.io.File;
import java.util.Optional;
import java.util.stream.Stream;

/** The command that starts a host. */
public final class HostProgram {
    private HostProgram() {}

    public static String name(Host host) {
        return switch (host) {
            case CLAUDE_CODE -> "claude";
            case KIMI_CODE -> "kimi";
            case GEMINI_CLI -> "gemini";
            case VSCODE -> "code";
            case CODEX, OPENCODE, CURSOR -> host.id();
        };
    }

    /** Its absolute path, if it is on the PATH. On Windows, npm leaves a shell script with no ending beside the real one. */
    public static Optional<String> find(Host host) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .filter(folder -> !folder.isEmpty())
                .flatMap(folder -> Stream.of(".exe", ".cmd", "").map(ending -> new File(folder, name(host) + ending)))
                .filter(file -> file.isFile() && file.canExecute())
                .map(File::getAbsolutePath)
                .findFirst();
    }
}
