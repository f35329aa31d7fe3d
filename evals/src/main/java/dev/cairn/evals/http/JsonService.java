package dev.cairn.evals.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A JSON service over HTTP. Cairn and its peers are all called through this class, so their times compare. */
public final class JsonService {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();

    /** A peer embeds a whole session before it answers. */
    private static final Duration TIMEOUT = Duration.ofMinutes(20);

    /** A benchmark can outrun a rate limit; it then waits, a bounded number of times. */
    private static final int ATTEMPTS = 10;

    private static final Duration BACKOFF = Duration.ofSeconds(1);
    private static final int QUOTED_CHARS = 300;

    private final String name;
    private final String base;
    private final @Nullable String token;

    public JsonService(String name, URI base, @Nullable String token) {
        if (base.getHost() == null || !String.valueOf(base.getScheme()).matches("https?")) {
            throw CairnException.invalid(
                    "invalid_url", "The address of " + name + " must start with http:// or https://.");
        }
        this.name = name;
        this.base = base.toString().replaceAll("/+$", "");
        this.token = token;
    }

    public JsonNode get(String path) {
        return send(request(path).build());
    }

    public JsonNode post(String path, Object body) {
        return post(path, "application/json", Json.write(body));
    }

    public JsonNode post(String path, String contentType, String body) {
        return send(request(path)
                .header("Content-Type", contentType)
                .header("Accept", "application/json, text/event-stream")
                .POST(BodyPublishers.ofString(body))
                .build());
    }

    private HttpRequest.Builder request(String path) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(base + path)).timeout(TIMEOUT);
        return token == null ? request : request.header("Authorization", "Bearer " + token);
    }

    private JsonNode send(HttpRequest request) {
        try {
            HttpResponse<String> response = HTTP.send(request, BodyHandlers.ofString());
            for (int attempt = 1; attempt < ATTEMPTS && response.statusCode() == 429; attempt++) {
                Thread.sleep(BACKOFF.toMillis() * attempt);
                response = HTTP.send(request, BodyHandlers.ofString());
            }
            if (response.statusCode() / 100 != 2) {
                throw refusal(response);
            }
            return Json.MAPPER.readTree(response.body());
        } catch (JsonProcessingException e) {
            throw CairnException.unavailable("unexpected_reply", name + " at " + base + " did not answer in JSON.");
        } catch (HttpTimeoutException e) {
            throw CairnException.unavailable(
                    "timed_out",
                    name + " at " + base + " did not answer in time. Run this again: what is loaded is kept.");
        } catch (IOException e) {
            throw CairnException.unavailable(
                    "unreachable",
                    "Cannot reach " + name + " at " + base + " (" + e.getClass().getSimpleName() + "). Is it running?");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw CairnException.unavailable("interrupted", "Interrupted while waiting for " + name + ".");
        }
    }

    private CairnException refusal(HttpResponse<String> response) {
        CairnException.Kind kind = Arrays.stream(CairnException.Kind.values())
                .filter(candidate -> candidate.status() == response.statusCode())
                .findFirst()
                .orElse(CairnException.Kind.UNAVAILABLE);
        String body = response.body().substring(0, Math.min(response.body().length(), QUOTED_CHARS));
        return new CairnException(
                kind,
                "refused",
                name + " answered " + response.statusCode() + " to "
                        + response.uri().getPath() + ": " + body,
                null);
    }
}
