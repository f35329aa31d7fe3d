package dev.cairn.evals.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.evals.measure.Stopwatch;
import dev.cairn.evals.scratch.Pause;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sends JSON requests to a service's replicas in round-robin order. Cairn and the systems that it is compared with are
 * all called through this class, so that their times are comparable.
 */
public class JsonClient {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();

    /** The default timeout is long because other memory servers embed a whole session before they answer. */
    public static final Duration LONGEST_WAIT = Duration.ofMinutes(20);

    /** A request that is rate-limited is tried at most this many times, with a pause between attempts. */
    private static final int ATTEMPTS = 10;

    private final String name;
    private final List<URI> replicas;
    private final @Nullable String token;
    private final AtomicInteger turn = new AtomicInteger();

    public JsonClient(String name, List<URI> replicas, @Nullable String token) {
        if (replicas.stream()
                .anyMatch(url -> url.getHost() == null
                        || !String.valueOf(url.getScheme()).matches("https?"))) {
            throw CairnException.invalid(
                    "invalid_url", "The address of " + name + " must start with http:// or https://.");
        }
        this.name = name;
        this.replicas = replicas;
        this.token = token;
    }

    public final JsonNode get(String path) {
        return withinRateLimit(() -> tryGet(path, LONGEST_WAIT));
    }

    public final JsonNode post(String path, Object body, String... headers) {
        return withinRateLimit(() -> send("POST", path, body, LONGEST_WAIT, headers));
    }

    public final HttpReply tryGet(String path, Duration timeout) {
        return send("GET", path, null, timeout);
    }

    public final HttpReply tryPost(String path, Object body, Duration timeout) {
        return send("POST", path, body, timeout);
    }

    /**
     * Sends a request without retrying. A network failure is returned as a reply instead of being thrown.
     *
     * @param body a string is sent unchanged, and any other object as JSON
     * @param headers alternating header names and values
     */
    public final HttpReply send(
            String method, String path, @Nullable Object body, Duration timeout, String... headers) {
        URI replica = replicas.get(Math.floorMod(turn.getAndIncrement(), replicas.size()));
        URI url = URI.create(replica.toString().replaceAll("/+$", "") + path);
        HttpRequest.Builder request = HttpRequest.newBuilder(url).timeout(timeout);
        if (body != null) {
            request.header("Content-Type", "application/json");
            request.method(method, BodyPublishers.ofString(body instanceof String text ? text : Json.write(body)));
        }
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        for (int header = 0; header < headers.length; header += 2) {
            request.setHeader(headers[header], headers[header + 1]);
        }
        String service = name + " at " + url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort());
        String asked = method + " " + url.getPath();
        Stopwatch watch = new Stopwatch();
        try {
            HttpResponse<String> response = HTTP.send(request.build(), BodyHandlers.ofString());
            return new HttpReply(
                    service, asked, response.statusCode(), response.body(), response.headers(), watch.millis());
        } catch (IOException e) {
            HttpHeaders none = HttpHeaders.of(Map.of(), (header, value) -> true);
            return new HttpReply(service, asked, HttpReply.NONE, e.getClass().getSimpleName(), none, watch.millis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw CairnException.unavailable("interrupted", "Interrupted while waiting for " + name + ".");
        }
    }

    private static JsonNode withinRateLimit(Supplier<HttpReply> request) {
        HttpReply reply = request.get();
        for (int attempt = 1; attempt < ATTEMPTS && reply.status() == 429; attempt++) {
            Pause.of(Duration.ofSeconds(attempt));
            reply = request.get();
        }
        return reply.json();
    }
}
