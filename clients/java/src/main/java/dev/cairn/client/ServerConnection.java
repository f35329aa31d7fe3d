package dev.cairn.client;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.cairn.client.model.Cause;
import dev.cairn.client.model.JobStatus;
import dev.cairn.client.model.JobView;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends HTTP requests with retries, waits for jobs, and fetches all pages of lists. */
final class ServerConnection {
    static final ObjectMapper JSON = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private static final Set<Integer> BUSY = Set.of(429, 502, 503, 504);
    private static final int RETRIES = 3;
    private static final long LONGEST_PAUSE_SECONDS = 10;
    private static final Duration TIMEOUT = Duration.ofSeconds(40);
    private static final Duration JOB_LIMIT = Duration.ofSeconds(60);

    private final HttpClient http;
    private final String url;
    private final String token;
    private final @Nullable String space;
    private final @Nullable String boundTo;

    ServerConnection(HttpClient http, String url, String token, @Nullable String space, @Nullable String boundTo) {
        this.http = http;
        this.url = url;
        this.token = token;
        this.space = space;
        this.boundTo = boundTo;
    }

    ServerConnection inSpace(String name) {
        return new ServerConnection(http, url, token, name, boundTo);
    }

    /** Returns a connection whose requests the server treats as if the token were restricted to this scope. */
    ServerConnection boundTo(String scope) {
        return new ServerConnection(http, url, token, space, scope);
    }

    static String escape(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }

    <T> T call(String method, String path, @Nullable JsonNode body, Class<T> reply) {
        return JSON.convertValue(json(method, path, body, Map.of()), reply);
    }

    <T> List<T> every(String path, Map<String, String> query, Class<T> type) {
        List<T> items = new ArrayList<>();
        Map<String, String> paging = new HashMap<>(query);
        paging.put("limit", "1000");
        while (true) {
            JsonNode page = json("GET", path, null, paging);
            page.required("items").forEach(item -> items.add(JSON.convertValue(item, type)));
            if (!page.hasNonNull("next_cursor")) {
                return items;
            }
            paging.put("cursor", page.get("next_cursor").asText());
        }
    }

    /** Starts a job, waits for it, and returns its result. */
    <T> T job(String path, JsonNode body, Class<T> result) {
        return JSON.convertValue(follow(path, body, "10", job -> false).getResult(), result);
    }

    /** Starts a job, and long-polls it for {@code seconds} at a time until it ends or {@code farEnough} accepts it. */
    JobView follow(String path, JsonNode body, String seconds, Predicate<JobView> farEnough) {
        Instant deadline = Instant.now().plus(JOB_LIMIT);
        Map<String, String> wait = Map.of("wait", seconds);
        JobView job = JSON.convertValue(json("POST", path, body, wait), JobView.class);
        while (job.getStatus() != JobStatus.SUCCEEDED) {
            Cause error = job.getError();
            if (job.getStatus() == JobStatus.FAILED && error != null) {
                throw new CairnClientException(error.getCode(), error.getDetail());
            }
            if (farEnough.test(job)) {
                break;
            }
            if (Instant.now().isAfter(deadline)) {
                throw new CairnClientException(
                        "job_pending", "The write is stored, and its job " + job.getJobId() + " has not ended yet.");
            }
            job = JSON.convertValue(json("GET", "/jobs/" + job.getJobId(), null, wait), JobView.class);
        }
        return job;
    }

    String text(String method, String path, @Nullable JsonNode body, Map<String, String> query) {
        HttpRequest request = request(method, path, body, query);
        try {
            HttpResponse<String> reply = send(request);
            if (reply.statusCode() / 100 != 2) {
                throw refusal(reply.statusCode(), parse(reply.body()));
            }
            return reply.body();
        } catch (IOException e) {
            String why = e instanceof HttpTimeoutException ? ": no answer in time" : "";
            throw new CairnClientException("server_unreachable", "Cannot reach Cairn at " + url + why + ".", 0, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CairnClientException("interrupted", "The call to Cairn was interrupted.", 0, e);
        }
    }

    private JsonNode json(String method, String path, @Nullable JsonNode body, Map<String, String> query) {
        JsonNode reply = parse(text(method, path, body, query));
        if (!reply.isObject()) {
            throw refusal(200, reply);
        }
        return reply;
    }

    private HttpResponse<String> send(HttpRequest request) throws IOException, InterruptedException {
        for (int attempt = 0; ; attempt++) {
            long pause = 250L << attempt;
            try {
                HttpResponse<String> reply =
                        http.send(request, HttpResponse.BodyHandlers.ofString(StandardCharsets.UTF_8));
                if (!BUSY.contains(reply.statusCode()) || attempt == RETRIES) {
                    return reply;
                }
                pause = reply.headers()
                        .firstValue("Retry-After")
                        .filter(seconds -> seconds.matches("\\d{1,9}"))
                        .map(seconds -> 1000 * Math.min(Long.parseLong(seconds), LONGEST_PAUSE_SECONDS))
                        .orElse(pause);
            } catch (IOException e) {
                if (e instanceof HttpTimeoutException || attempt == RETRIES) {
                    throw e;
                }
            }
            Thread.sleep(pause);
        }
    }

    private HttpRequest request(String method, String path, @Nullable JsonNode body, Map<String, String> query) {
        String parameters = Stream.concat(
                        query.entrySet().stream(), Stream.ofNullable(space).map(name -> Map.entry("space", name)))
                .map(parameter -> parameter.getKey() + "=" + escape(parameter.getValue()))
                .collect(Collectors.joining("&"));
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + "/api/v1" + path + "?" + parameters))
                .timeout(TIMEOUT)
                .header("Authorization", "Bearer " + token)
                // Every attempt carries the same key, so a write that is sent twice takes effect once.
                .header("Idempotency-Key", UUID.randomUUID().toString())
                .method(method, HttpRequest.BodyPublishers.noBody());
        if (body != null) {
            request.header("Content-Type", "application/json")
                    .method(method, HttpRequest.BodyPublishers.ofString(body.toString()));
        }
        if (boundTo != null) {
            request.header("Cairn-Scope", escape(boundTo));
        }
        return request.build();
    }

    private CairnClientException refusal(int status, JsonNode problem) {
        String foreign = url + " answered HTTP " + status + ", and not as Cairn does. Check the URL.";
        return new CairnClientException(
                problem.path("code").asText("unexpected_reply"),
                problem.path("detail").asText(foreign),
                status,
                null);
    }

    private static JsonNode parse(String body) {
        try {
            return JSON.readTree(body);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }
}
