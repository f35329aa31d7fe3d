package dev.cairn.cli.connect;

import dev.cairn.cli.hosts.Host;
import dev.cairn.cli.hosts.HostConnection;
import dev.cairn.cli.http.Api;
import dev.cairn.formats.settings.EnvFile;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A host's connection settings, as saved in CAIRN_HOME. The URL is saved with the token, so that the token is never
 * sent to another server.
 *
 * @param plugin whether Cairn's Claude Code plugin provides the MCP server, hooks and instructions, so that {@code
 *     cairn connect} must keep them out of the host's own files
 */
record HostRegistration(String url, String token, String tokenId, String tools, boolean plugin) {
    static final String DEFAULT_TOOLS = "core";

    private static final String URL = "CAIRN_URL";
    private static final String TOKEN = "CAIRN_TOKEN";
    private static final String TOKEN_ID = "CAIRN_CONNECT_TOKEN_ID";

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
                values.getOrDefault(HostConnection.TOOLS, DEFAULT_TOOLS),
                Boolean.parseBoolean(values.get(PLUGIN))));
    }

    void write(Path home, Host host) throws IOException {
        Path file = HostConnection.file(home, host);
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        EnvFile.write(
                file,
                Map.of(
                        URL,
                        url,
                        TOKEN,
                        token,
                        TOKEN_ID,
                        tokenId,
                        HostConnection.TOOLS,
                        tools,
                        PLUGIN,
                        String.valueOf(plugin)));
    }

    HostRegistration with(String otherTools, boolean byPlugin) {
        return new HostRegistration(url, token, tokenId, otherTools, byPlugin);
    }

    /** Returns an API client that uses the host's token. */
    Api api(Path home) {
        return Api.of(Settings.of(Map.of("CAIRN_HOME", home.toString(), URL, url, TOKEN, token)));
    }

    /** Leaves the token out, so that it cannot reach a log. */
    @Override
    public String toString() {
        return url;
    }
}
