package dev.cairn.evals.http;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Cairn's API as one user, over its replicas in turn. Unlike {@link JsonService} it tries once and reports a failure
 * as an answer, because here the failures are what is measured.
 */
public final class Gateways {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    /** Longer than a request may ask to wait for its job. */
    private static final Duration TIMEOUT = Duration.ofSeconds(90);

    private final List<URI> replicas;
    private final String token;
    private final AtomicInteger turn = new AtomicInteger();

    public Gateways(List<URI> replicas, String token) {
        this.replicas = replicas;
        this.token = token;
    }

    /** The same user with a turn of its own, so that its next try goes to the next replica. */
    public Gateways another() {
        return new Gateways(replicas, token);
    }

    /** Needs the admin's token. */
    public Gateways newUser(String name) {
        return new Gateways(
                replicas,
                post("/users", Map.of("name", name)).json().path("token").asText());
    }

    public Answer get(String path) {
        return get(path, TIMEOUT);
    }

    public Answer get(String path, Duration timeout) {
        return send(request(path, timeout).build());
    }

    public Answer post(String path, Object body) {
        return post(path, body, TIMEOUT);
    }

    public Answer post(String path, Object body, Duration timeout) {
        return send(request("POST", path, body, timeout).build());
    }

    public Answer once(String idempotencyKey, String method, String path, Object body, Duration timeout) {
        return send(request(method, path, body, timeout)
                .header("Idempotency-Key", idempotencyKey)
                .build());
    }

    private HttpRequest.Builder request(String method, String path, Object body, Duration timeout) {
        return request(path, timeout)
                .header("Content-Type", "application/json")
                .method(method, BodyPublishers.ofString(Json.write(body)));
    }

    private HttpRequest.Builder request(String path, Duration timeout) {
        URI replica = replicas.get(Math.floorMod(turn.getAndIncrement(), replicas.size()));
        return HttpRequest.newBuilder(replica.resolve("/api/v1" + path))
                .timeout(timeout)
                .header("Authorization", "Bearer " + token);
    }

    private static Answer send(HttpRequest request) {
        String name = request.method() + " " + request.uri().getPath();
        long start = System.nanoTime();
        try {
            HttpResponse<String> response = HTTP.send(request, BodyHandlers.ofString());
            return new Answer(name, response.statusCode(), response.body(), (System.nanoTime() - start) / 1e6);
        } catch (IOException e) {
            return new Answer(name, Answer.NONE, e.getClass().getSimpleName(), (System.nanoTime() - start) / 1e6);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw CairnException.unavailable("interrupted", "Interrupted while waiting for Cairn.");
        }
    }
}
