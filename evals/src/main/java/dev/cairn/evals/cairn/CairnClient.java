package dev.cairn.evals.cairn;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.evals.data.LabelledConversation;
import dev.cairn.evals.data.LabelledConversation.Session;
import dev.cairn.evals.data.LabelledConversation.Turn;
import dev.cairn.evals.http.HttpReply;
import dev.cairn.evals.http.JsonClient;
import dev.cairn.evals.report.ProgressLog;
import dev.cairn.evals.scratch.Pause;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cairn's REST API as one user, with what benchmarks share: loading, waiting and paging. */
public final class CairnClient extends JsonClient {
    /** The most hits that the API returns, so that only the budget limits a reply. */
    public static final int MAX_HITS = 200;

    /** Longer than a request may ask to wait for its job. */
    public static final Duration TIMEOUT = Duration.ofSeconds(90);

    /** Longer than the waits between a job's attempts, and than those before Cairn catches up after an outage. */
    private static final Duration STALLED = Duration.ofMinutes(2);

    private final List<URI> replicas;
    private final String token;

    private record NewSession(String scope, String source, String sessionId, Instant occurredAt, List<Turn> turns) {}

    private record Search(
            String query,
            String scope,
            int k,
            int maxChars,
            @Nullable List<String> legs) {}

    public CairnClient(List<URI> replicas, String token) {
        super("Cairn", replicas.stream().map(url -> URI.create(url + "/api/v1")).toList(), token);
        this.replicas = replicas;
        this.token = token;
    }

    public URI url() {
        return replicas.get(0);
    }

    public String token() {
        return token;
    }

    /** The settings with which the {@code cairn} command acts as this user. */
    public Map<String, String> settings() {
        return Map.of("CAIRN_URL", url().toString(), "CAIRN_TOKEN", token);
    }

    /** The new client takes its own turns among the replicas. */
    public CairnClient withToken(String other) {
        return new CairnClient(replicas, other);
    }

    /** Needs an admin's token. */
    public CairnClient newUser(String prefix) {
        String name = prefix + "-" + Long.toHexString(UUID.randomUUID().getMostSignificantBits());
        return withToken(post("/users", Map.of("name", name)).path("token").asText());
    }

    /** The result of an MCP tool. The path is {@code /mcp}, with a query if it chooses the set of tools. */
    public JsonNode callTool(String path, String tool, Map<String, ?> arguments) {
        Map<String, ?> call = Map.of("name", tool, "arguments", arguments);
        Map<String, ?> request = Map.of("jsonrpc", "2.0", "id", 1, "method", "tools/call", "params", call);
        JsonNode reply = new JsonClient("Cairn", replicas, token)
                .post(path, request, "Accept", "application/json, text/event-stream");
        if (reply.has("error") || reply.at("/result/isError").asBoolean()) {
            throw CairnException.unavailable("refused", tool + " failed: " + reply);
        }
        return Json.read(reply.at("/result/content/0/text").asText(), JsonNode.class);
    }

    /** The items of every page. The path must have a query. */
    public List<JsonNode> list(String path) {
        List<JsonNode> items = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page = get(path + "&cursor=" + cursor);
            page.path("items").forEach(items::add);
            cursor = page.path("next_cursor").textValue();
        }
        return items;
    }

    /** Returns once every turn is searchable. */
    public void load(List<LabelledConversation> conversations, ProgressLog progress) {
        List<JsonNode> jobs = new ArrayList<>();
        for (LabelledConversation conversation : conversations) {
            for (Session session : conversation.sessions()) {
                jobs.add(post(
                        "/conversations",
                        new NewSession(conversation.scope(), "eval", session.id(), session.at(), session.turns())));
            }
        }
        // The wait is short, because a job that goes on to distilling is searchable long before it ends.
        progress.each(
                "sessions indexed by Cairn",
                jobs,
                job -> awaitJob(job, 2, state -> state.path("stage").asText().equals("distilling")));
    }

    /** An export of these items, as {@link #sendImport} takes it. */
    public static String export(String origin, Stream<?> items) {
        return Stream.concat(Stream.of(Map.of("format", "cairn", "version", 1, "origin", origin)), items)
                .map(Json::write)
                .collect(Collectors.joining("\n", "", "\n"));
    }

    public JsonNode sendImport(String export) {
        return post("/import", export, "Content-Type", "application/x-ndjson");
    }

    /** A {@code leg} asks for that leg alone. */
    public JsonNode search(String scope, String query, int k, int maxChars, @Nullable String leg) {
        return post("/search", new Search(query, scope, k, maxChars, leg == null ? null : List.of(leg)));
    }

    /** A search with no options. */
    public JsonNode search(String scope, String query) {
        return post("/search", Map.of("scope", scope, "query", query));
    }

    /** Returns once the memory is searchable. */
    public void remember(String scope, String key, String kind, String content) {
        await(post("/memories", Map.of("scope", scope, "key", key, "kind", kind, "content", content)));
    }

    /** The result of an evolve run. */
    public JsonNode evolve(String scope) {
        return await(post("/evolve/runs", Map.of("scope", scope)));
    }

    /** The model that the server embeds with; empty while it searches by keyword alone. */
    public Optional<String> embeddingModel() {
        return Optional.ofNullable(get("/status").at("/index/model").textValue());
    }

    /** Waits for the job of an accepted write, and returns its result. Fails unless the job succeeds. */
    public JsonNode await(JsonNode accepted) {
        return awaitJob(accepted, 60, job -> false).path("result");
    }

    /** Waits until no job, vector or distillation is left for this user. False if the backlog stops shrinking first. */
    public boolean awaitIdle(Duration poll) {
        long least = Long.MAX_VALUE;
        Instant giveUp = Instant.now().plus(STALLED);
        while (Instant.now().isBefore(giveUp)) {
            HttpReply status = tryGet("/status", TIMEOUT);
            long size = status.succeeded() ? backlog(status.json()) : Long.MAX_VALUE;
            if (size == 0) {
                return true;
            }
            if (size < least) {
                least = size;
                giveUp = Instant.now().plus(STALLED);
            }
            Pause.of(poll);
        }
        return false;
    }

    private JsonNode awaitJob(JsonNode accepted, int seconds, Predicate<JsonNode> farEnough) {
        while (true) {
            JsonNode job = get("/jobs/" + accepted.required("job_id").asText() + "?wait=" + seconds);
            if (job.path("status").asText().equals("succeeded") || farEnough.test(job)) {
                return job;
            }
            if (job.path("status").asText().equals("failed")) {
                throw CairnException.unavailable(
                        "job_failed", "Job " + job.path("job_id") + " failed: " + job.path("error"));
            }
        }
    }

    private long backlog(JsonNode status) {
        long sessions = status.requiredAt("/llm/sessions_waiting").asLong();
        if (sessions > 0) {
            // A session whose catching up has failed waits for a person to retry that job.
            sessions -= list("/jobs?status=failed&limit=1000").stream()
                    .filter(job -> job.path("kind").asText().equals("distillation"))
                    .count();
        }
        return Math.max(0, sessions)
                + Stream.of("/jobs/queued", "/jobs/running", "/jobs/retrying", "/index/pending")
                        .mapToLong(part -> status.requiredAt(part).asLong())
                        .sum();
    }
}
