package dev.cairn.cli.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.cairn.cli.http.HttpTransport.Reply;
import dev.cairn.cli.http.HttpTransport.Request;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.formats.settings.Endpoint;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Calls the server's REST API with JSON. Paths are relative to {@code /api/v1}. An error reply is thrown as an
 * exception with the server's code and detail.
 */
public final class Api {
    /** The length of one long poll. It is below the minute after which proxies usually drop a silent request. */
    private static final long POLL_SECONDS = 30;

    private static final Duration TIMEOUT = Duration.ofSeconds(POLL_SECONDS + 60);

    private final HttpTransport connection;

    public Api(Endpoint endpoint) {
        connection = new HttpTransport(endpoint);
    }

    /** Returns a client for the server and token that the settings name. */
    public static Api of(Settings settings) {
        return new Api(Endpoint.of(settings));
    }

    /** Percent-encodes a text for use as one path segment or query value. */
    public static String escape(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }

    /** Returns {@code &name=value} for a query string, or an empty string if the value is null. */
    public static String parameter(String name, @Nullable String value) {
        return value == null ? "" : "&" + name + "=" + escape(value);
    }

    public Endpoint endpoint() {
        return connection.endpoint();
    }

    public JsonNode get(String path) {
        return send("GET", path, null, null);
    }

    /** Returns the items of every page of a list. The path must already have its {@code ?}. */
    public List<JsonNode> getAll(String path) {
        List<JsonNode> items = new ArrayList<>();
        String cursor = null;
        do {
            JsonNode page = get(path + parameter("cursor", cursor));
            page.path("items").forEach(items::add);
            cursor = page.path("next_cursor").textValue();
        } while (cursor != null);
        return items;
    }

    public JsonNode post(String path) {
        return post(path, Map.of());
    }

    public JsonNode post(String path, Object body) {
        return send("POST", path, body, null);
    }

    public JsonNode put(String path, Object body) {
        return send("PUT", path, body, null);
    }

    public JsonNode patch(String path, Object body) {
        Request request = new Request("PATCH", endpoint().api(path), Json.write(body), null, TIMEOUT);
        return read(PatchSender.send(connection, request));
    }

    public JsonNode delete(String path) {
        return send("DELETE", path, null, null);
    }

    /** Starts a job and follows it until it ends or the limit passes. */
    public JobReply submit(String path, Object body, Duration limit) {
        Instant deadline = Instant.now().plus(limit);
        // The JDK sends a POST again when a connection drops. The idempotency key makes that harmless.
        JobReply job = new JobReply(send(
                "POST",
                path + waiting(deadline).replace('?', path.contains("?") ? '&' : '?'),
                body,
                UUID.randomUUID().toString()));
        return follow(job, deadline);
    }

    /** Polls a job until it ends or the deadline passes, and returns its last state. */
    public JobReply follow(JobReply started, Instant deadline) {
        JobReply job = started;
        while (!job.finished() && secondsUntil(deadline) > 0) {
            job = new JobReply(get("/jobs/" + escape(job.id()) + waiting(deadline)));
        }
        return job;
    }

    /** Starts a streamed POST with a body of this media type. The server answers it with a job. */
    public StreamedUpload upload(String path, String type) {
        // The token is checked first, because the JDK hides the reply when a streamed request's token is refused.
        get("/me");
        Request request = new Request("POST", endpoint().api(path), null, null, TIMEOUT);
        return new StreamedUpload(connection, request, type, this::read);
    }

    /** Reads a reply as it arrives. */
    @FunctionalInterface
    public interface Download {
        void from(InputStream body) throws IOException;
    }

    public void download(String path, Download reading) {
        try {
            HttpURLConnection http =
                    connection.open(new Request("GET", endpoint().api(path), null, null, TIMEOUT));
            http.setRequestProperty("Accept", "*/*");
            if (http.getResponseCode() != HttpURLConnection.HTTP_OK) {
                Reply reply = HttpTransport.reply(http);
                throw refusal(reply.status(), parse(reply.body()));
            }
            try (InputStream body = http.getInputStream()) {
                reading.from(body);
            }
        } catch (IOException e) {
            throw connection.unreachable(e);
        }
    }

    private static String waiting(Instant deadline) {
        long seconds = Math.min(secondsUntil(deadline), POLL_SECONDS);
        return seconds > 0 ? "?wait=" + seconds : "";
    }

    private static long secondsUntil(Instant deadline) {
        return Math.round(Duration.between(Instant.now(), deadline).toMillis() / 1000.0);
    }

    private JsonNode send(String method, String path, @Nullable Object body, @Nullable String key) {
        String json = body == null ? null : Json.write(body);
        return read(connection.send(new Request(method, endpoint().api(path), json, key, TIMEOUT)));
    }

    private JsonNode read(Reply reply) {
        JsonNode json = parse(reply.body());
        if (reply.succeeded() && (json.isContainerNode() || reply.body().isEmpty())) {
            return json;
        }
        throw refusal(reply.status(), json);
    }

    /** Parses JSON from another program. Text that is not JSON gives a missing node. */
    public static JsonNode parse(String body) {
        try {
            return Json.MAPPER.readTree(body);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }

    /** Turns an error reply into an exception with a message for the user. */
    public CairnException refusal(int status, JsonNode problem) {
        CairnException.Kind kind = Arrays.stream(CairnException.Kind.values())
                .filter(candidate -> candidate.status() == status)
                .findFirst()
                .orElse(status >= 500 ? CairnException.Kind.UNAVAILABLE : CairnException.Kind.INVALID);
        String url = connection.endpoint().url().toString();
        String code = problem.path("code").asText("unexpected_reply");
        String detail = switch (kind) {
            case UNAUTHENTICATED ->
                code.equals("invalid_code")
                        ? problem.path("detail").asText()
                        : url + " refused the token. Set CAIRN_TOKEN to one that it issued.";
            case TOO_LARGE -> problem.path("detail").asText("The request is larger than " + url + " allows.");
            default ->
                problem.path("detail")
                        .asText(url + " answered HTTP " + status + ", and not as Cairn does. Check CAIRN_URL.");
        };
        return new CairnException(kind, code, detail, null);
    }
}
