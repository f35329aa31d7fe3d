package dev.cairn.cli.connect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.hosts.HookEvent;
import dev.cairn.cli.hosts.Host;
import dev.cairn.core.error.CairnException;
import dev.cairn.formats.settings.InstalledCli;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The script in CAIRN_HOME by which hosts run the installed CLI, whatever their own PATH and environment are. */
record LauncherScript(Path home, boolean windows) {
    private static final Pattern HOOK = Pattern.compile("bin[/\\\\]cairn(\\.cmd)?['\"]? hook \\S+ --host ");
    private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w./:@+-]+");

    static LauncherScript in(Path home) {
        return new LauncherScript(home, File.separatorChar == '\\');
    }

    /**
     * Whether a hook in a host's configuration is Cairn's: it calls Cairn's hook tool over MCP, or runs the launcher
     * script of any CAIRN_HOME.
     */
    static boolean isHook(JsonNode definition) {
        return definition.path("tool").asText().equals(HookEvent.BRIDGE_TOOL)
                || HOOK.matcher(definition.path("command").asText()).find();
    }

    /** Returns the path of the jar that is running. */
    static Path runningJar() {
        try {
            return Path.of(LauncherScript.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException("The JVM names its own jar by a valid URI", e);
        }
    }

    Path script() {
        return InstalledCli.jar(home).resolveSibling(windows ? "cairn.cmd" : "cairn");
    }

    /** Returns the script's command line as a list, for a host that starts it without a shell. */
    List<String> command(String... arguments) {
        List<String> command = new ArrayList<>(windows ? List.of("cmd", "/c") : List.of());
        command.add(script().toString());
        command.addAll(List.of(arguments));
        return command;
    }

    List<String> bridge(Host host, String tools) {
        return command("mcp", "--host", host.id(), "--tools", tools);
    }

    /** Returns the hook's shell command. It uses forward slashes on Windows, because every shell there accepts them. */
    String hook(Host host, HookEvent event) {
        String script = windows ? script().toString().replace('\\', '/') : script().toString();
        return quoted(script) + " hook " + event.name() + " --host " + host.id();
    }

    void install() throws IOException {
        InstalledCli.install(runningJar(), home);
        String java = Path.of(System.getProperty("java.home"), "bin", windows ? "java.exe" : "java")
                .toString();
        String content = TextConfigEntries.template(windows ? "launcher.cmd" : "launcher.sh")
                .formatted(
                        literal(home.toString()),
                        literal(java),
                        String.join(" ", Host.JVM_FLAGS),
                        eventNames(event -> event.purpose() == HookEvent.Purpose.PROMPT),
                        eventNames(HookEvent::isAboutTools));
        String written = windows ? content.replace("\n", "\r\n") : content;
        if (!Files.exists(script()) || !Files.readString(script()).equals(written)) {
            Files.writeString(script(), written);
        }
        if (!windows && !Files.isExecutable(script()) && !script().toFile().setExecutable(true)) {
            throw CairnException.invalid("cannot_install", "Cannot make " + script() + " executable.");
        }
    }

    /** Joins the names of the matching events into a pattern for a shell's {@code case}. */
    private static String eventNames(Predicate<HookEvent> wanted) {
        return Stream.of(Host.values())
                .flatMap(host -> host.events().stream())
                .filter(wanted)
                .map(HookEvent::name)
                .distinct()
                .collect(Collectors.joining(" | "));
    }

    private String literal(String text) {
        return windows ? text.replace("%", "%%") : quoted(text);
    }

    private String quoted(String text) {
        if (NEEDS_NO_QUOTES.matcher(text).matches()) {
            return text;
        }
        return windows ? '"' + text + '"' : "'" + text.replace("'", "'\\''") + "'";
    }
}
