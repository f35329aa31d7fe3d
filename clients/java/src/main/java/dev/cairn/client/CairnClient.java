package dev.cairn.client;

import dev.cairn.client.model.ScopeSummary;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A thread-safe client for a Cairn server. Reading and writing go through {@link #user} or {@link #scope}, so no call
 * has a default scope. A call that fails throws {@link CairnClientException}.
 */
public final class CairnClient {
    private static final String USER = "user:";

    private final ServerConnection connection;

    public CairnClient(String url, String token) {
        this(new ServerConnection(
                HttpClient.newBuilder()
                        .version(HttpClient.Version.HTTP_1_1)
                        .connectTimeout(Duration.ofSeconds(5))
                        .build(),
                checkedUrl(url),
                checkedToken(token),
                null,
                null));
    }

    private CairnClient(ServerConnection connection) {
        this.connection = connection;
    }

    /** Creates a client for {@code CAIRN_URL}, by default the local server, with the token in {@code CAIRN_TOKEN}. */
    public static CairnClient fromEnvironment() {
        Map<String, String> environment = System.getenv();
        return new CairnClient(
                environment.getOrDefault("CAIRN_URL", "http://127.0.0.1:8720"),
                environment.getOrDefault("CAIRN_TOKEN", ""));
    }

    /** Returns a client that uses this team space in place of the token's default space. */
    public CairnClient inSpace(String space) {
        return new CairnClient(connection.inSpace(space));
    }

    /** Returns the memory of one of your application's end users. It cannot read or write any other scope. */
    public ScopedMemory user(String id) {
        return scope(USER + named(id, "An end user's id"));
    }

    /** Returns the memory of a scope, such as {@code global} or {@code repo:shop}. */
    public ScopedMemory scope(String name) {
        return new ScopedMemory(named(name, "A scope").startsWith(USER) ? connection.boundTo(name) : connection, name);
    }

    /**
     * Lists the end users who have stored data, with counts. Each user's scope is {@code user:} followed by their id.
     */
    public List<ScopeSummary> users() {
        return connection.every("/scopes", Map.of("prefix", USER), ScopeSummary.class);
    }

    private static String named(@Nullable String name, String what) {
        if (name == null || name.isBlank()) {
            throw new CairnClientException("invalid_scope", what + " must not be blank.");
        }
        return name;
    }

    private static String checkedUrl(String url) {
        try {
            URI address = new URI(url.strip());
            if (address.getHost() != null && address.toString().matches("https?://[^@?#]+")) {
                return address.toString().replaceFirst("/+$", "");
            }
        } catch (URISyntaxException e) {
            // The error is thrown below, without quoting an address that may hold a password.
        }
        throw new CairnClientException(
                "invalid_setting", "The URL must be an http or https address, such as https://cairn.example.com.");
    }

    private static String checkedToken(@Nullable String token) {
        if (token == null || token.isBlank()) {
            throw new CairnClientException(
                    "missing_token", "Give a token, or set CAIRN_TOKEN. `cairn token create NAME` makes one.");
        }
        if (!token.strip().matches("[!-~]+")) {
            throw new CairnClientException(
                    "invalid_token", "The token holds a space or another character that no token has.");
        }
        return token.strip();
    }
}
