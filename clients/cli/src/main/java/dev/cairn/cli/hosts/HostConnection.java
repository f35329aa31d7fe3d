package dev.cairn.cli.hosts;

import dev.cairn.core.error.CairnException;
import dev.cairn.formats.settings.Endpoint;
import dev.cairn.formats.settings.EnvFile;
import dev.cairn.formats.settings.InstalledCli;
import dev.cairn.formats.settings.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The settings with which a host's hooks reach the server. The file that {@code cairn connect} wrote for the host
 * overrides the user's general settings.
 */
public record HostConnection(Host host, Settings settings) {
    /** The setting in which {@code cairn connect} saves the set of MCP tools that the host gets, such as core. */
    public static final String TOOLS = "CAIRN_CONNECT_TOOLS";

    public static Path file(Path home, Host host) {
        return home.resolve("hosts").resolve(host.id().concat(".env"));
    }

    public static boolean exists(Path home, AgentProgram agent) {
        return agent instanceof Host host && Files.exists(file(home, host));
    }

    /** Fails unless the value of {@code --tools} names a tool set. */
    public static void checkToolSet(String name) {
        List<String> known = List.of("core", "standard", "readonly", "all");
        if (!known.contains(name)) {
            throw CairnException.invalid("invalid_tools", "--tools must be one of: " + String.join(", ", known) + ".");
        }
    }

    public static HostConnection of(Host host) {
        return of(host, System.getenv());
    }

    /**
     * Loads the connection for a hook or {@code cairn mcp} process that the host started. Fails if this is the CLI that
     * {@code cairn connect} installed and the host is no longer connected. A running host keeps calling that CLI after
     * {@code connect --remove}, and must not fall back on the user's own token.
     */
    public static HostConnection ofCaller(Host host) {
        return ofCaller(host, System.getenv());
    }

    public static HostConnection ofCaller(Host host, Map<String, String> environment) {
        HostConnection connection = of(host, environment);
        Path home = connection.home();
        if (!exists(home, host) && InstalledCli.jar(home).toString().equals(System.getProperty("java.class.path"))) {
            throw CairnException.forbidden(
                    "not_connected", host.title() + " is not connected. Run `cairn connect " + host + "`.");
        }
        return connection;
    }

    public static HostConnection of(Host host, Map<String, String> environment) {
        Settings usual = Settings.of(environment);
        Map<String, String> own = EnvFile.read(file(usual.home(), host));
        if (own.isEmpty()) {
            return new HostConnection(host, usual);
        }
        Map<String, String> preferred = new HashMap<>(environment);
        preferred.putAll(own);
        return new HostConnection(host, Settings.of(preferred));
    }

    public Path home() {
        return settings.home();
    }

    public boolean hasOnlyReadingTools() {
        return settings.get(TOOLS).orElse("").equals("readonly");
    }

    public Endpoint endpoint() {
        return Endpoint.of(settings);
    }
}
