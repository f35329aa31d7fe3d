package dev.cairn.evals.harness;

import dev.cairn.core.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.HashMap;
import java.util.Map;

/**
 * HTTP calls with fixed headers. A path is below {@code /api/v1}, unless {@link #root()} is used. A body that is a
 * string is sent as it is, and any other as JSON.
 */
public class Rest {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final URI server;
    private final String prefix;
    private final Map<String, String> headers;

    public Rest(URI server, Map<String, String> headers) {
        this(server, "/api/v1", headers);
    }

    private Rest(URI server, String prefix, Map<String, String> headers) {
        this.server = server;
        this.prefix = prefix;
        this.headers = headers;
    }

    /** For paths such as {@code /q/metrics} and {@code /mcp}. */
    public Rest root() {
        return new Rest(server, "", headers);
    }

    public Rest header(String name, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(name, value);
        return new Rest(server, prefix, more);
    }

    public Reply get(String path) {
        return send("GET", path, null);
    }

    public Reply post(String path, Object body) {
        return send("POST", path, body);
    }

    public Reply put(String path, Object body) {
        return send("PUT", path, body);
    }

    public Reply patch(String path, Object body) {
        return send("PATCH", path, body);
    }

    public Reply delete(String path) {
        return send("DELETE", path, null);
    }

    public Reply send(String method, String path, Object body) {
        HttpResponse<String> response = send(method, path, body, BodyHandlers.ofString());
        return new Reply(method + " " + path, response.statusCode(), response.headers(), response.body());
    }

    /** For replies that stream. */
    public <T> HttpResponse<T> send(String method, String path, Object body, BodyHandler<T> handler) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(server + prefix + path)).timeout(Stack.PATIENCE);
        if (body == null) {
            request.method(method, BodyPublishers.noBody());
        } else {
            request.method(method, BodyPublishers.ofString(body instanceof String text ? text : Json.write(body)));
            request.header("Content-Type", "application/json");
        }
        headers.forEach(request::setHeader);
        try {
            return HTTP.send(request.build(), handler);
        } catch (IOException e) {
            throw new UncheckedIOException(method + " " + path, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError(e);
        }
    }
}
