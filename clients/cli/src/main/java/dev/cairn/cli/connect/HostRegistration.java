package dev.cairn.cli.connect;

import dev.cairn.cli.hosts.Host;
import dev.cairn.cli.hosts.HostConnection;
import dev.cairn.cli.http.Api;
import dev.cairn.cli.http.Connection;
import dev.cairn.formats.settings.Endpoint;
import dev.cairn.formats.settings.EnvFile;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A host's connection settings, as saved in CAIRN_HOME. The URL is saved with the token, so that the token is never
 * sent to another server.
 *
 * @param plugin whether the host's plugin provides the entries, so that the host's own files must not have them
 */
record HostRegistration(String url, String token, String tokenId, String tools, boolean plugin) {
    static final String USUAL_TOOLS = "core";

    private static final String URL = "CAIRN_URL";
    private static final String TOKEN = "CAIRN_TOKEN";
    private static final String TOKEN_ID = "CAIRN_CONNECT_TOKEN_ID";
    private static final String TOOLS = HostConnection.TOOLS;
    private static final String PLUGIN = "CAIRN_CONNECT_PLUGIN";

    static Optional<HostRegistration> read(Path home, Host host) {
        Map<String, String> values = EnvFile.read(HostConnection.file(home, host));
        if (!values.containsKey(URL) || !values.containsKey(TOKEN)) {
            return Optional.empty();
        }
        return Optional.of(new HostRegistration(
                values.get(URL),
                values.get(TOKEN),
                values.getOrDefault(TOKEN_ID, ""),
                values.getOrDefault(TOOLS, USUAL_TOOLS),
                Boolean.parseBoolean(values.get(PLUGIN))));
    }

    static List<ConfigEntry> removed(Host host, Settings settings) {
        HostFiles files = new HostFiles(host, settings, USUAL_TOOLS);
        return Stream.concat(files.entries().stream(), files.besidePlugin().stream())
                .map(ConfigEntry::withdrawn)
                .toList();
    }

    /** Returns the entries that bring a host's files into the connected state. */
    static List<ConfigEntry> connected(Host host, Settings settings, String tools, boolean plugin) {
        HostFiles files = new HostFiles(host, settings, tools);
        return plugin
                ? Stream.concat(files.entries().stream().map(ConfigEntry::withdrawn), files.besidePlugin().stream())
                        .toList()
                : files.entries();
    }

    void write(Path home, Host host) throws IOException {
        Path file = HostConnection.file(home, host);
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        EnvFile.write(
                file, Map.of(URL, url, TOKEN, token, TOKEN_ID, tokenId, TOOLS, tools, PLUGIN, String.valueOf(plugin)));
    }

    HostRegistration with(String otherTools, boolean byPlugin) {
        return new HostRegistration(url, token, tokenId, otherTools, byPlugin);
    }

    /** Returns an API client that uses the host's token. */
    Api api(Path home) {
        Settings own = Settings.of(Map.of("CAIRN_HOME", home.toString(), URL, url, TOKEN, token));
        return new Api(new Connection(Endpoint.of(own)));
    }

    /** Leaves the token out, so that it cannot reach a log. */
    @Override
    public String toString() {
        return url;
    }
}
