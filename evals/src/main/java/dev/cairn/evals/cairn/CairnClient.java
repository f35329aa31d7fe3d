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

/** Calls Cairn's REST API as one user, and helps benchmarks to load data, wait for jobs and read paged lists. */
public final class CairnClient extends JsonClient {
    /**
     * The API's maximum number of hits. Benchmarks ask for this many, so that only the character budget limits a reply.
     */
    public static final int MAX_HITS = 200;

    /** The request timeout, which is longer than the longest time that the API lets a request wait for a job. */
    public static final Duration TIMEOUT = Duration.ofSeconds(90);

    /**
     * {@link #awaitIdle} gives up if the pending work has not shrunk for this long. The time exceeds both the delay
     * between a job's retries and the delay before Cairn catches up after an outage.
     */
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

    /** Returns the environment variables that make the {@code cairn} command act as this user. */
    public Map<String, String> settings() {
        return Map.of("CAIRN_URL", url().toString(), "CAIRN_TOKEN", token);
    }

    /**
     * Returns a client with the given token for the same server replicas. It takes turns among the replicas
     * independently of this client.
     */
    public CairnClient withToken(String other) {
        return new CairnClient(replicas, other);
    }

    /** Creates a user and returns a client for that user. This client must have an admin's token. */
    public CairnClient newUser(String prefix) {
        String name = prefix + "-" + Long.toHexString(UUID.randomUUID().getMostSignificantBits());
        return withToken(post("/users", Map.of("name", name)).path("token").asText());
    }

    /**
     * Calls an MCP tool and returns its result. The path is {@code /mcp}, optionally with a query string that chooses
     * the tool set.
     */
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

    /** Returns the items from all pages of a list. The path must already contain a query string. */
    public List<JsonNode> list(String path) {
        List<JsonNode> items = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page = get(path + "&cursor=" + cursor);
            page.path("items").forEach(items::add);
            cursor = page.path("next_cursor").textValue();
        }
        return items;
    }

    /** Sends the conversations to Cairn and waits until every turn is searchable. */
    public void load(List<LabelledConversation> conversations, ProgressLog progress) {
        List<JsonNode> jobs = new ArrayList<>();
        for (LabelledConversation conversation : conversations) {
            for (Session session : conversation.sessions()) {
                jobs.add(post(
                        "/conversations",
                        new NewSession(conversation.scope(), "eval", session.id(), session.at(), session.turns())));
            }
        }
        // Poll every two seconds, and stop waiting once a job reaches the "distilling" stage (an LLM making memories).
        // Its turns are searchable from then on, long before the job ends.
        progress.each(
                "sessions indexed by Cairn",
                jobs,
                job -> awaitJob(job, 2, state -> state.path("stage").asText().equals("distilling")));
    }

    /** Formats the items as an export file that {@link #sendImport} accepts. */
    public static String export(String origin, Stream<?> items) {
        return Stream.concat(Stream.of(Map.of("format", "cairn", "version", 1, "origin", origin)), items)
                .map(Json::write)
                .collect(Collectors.joining("\n", "", "\n"));
    }

    public JsonNode sendImport(String export) {
        return post("/import", export, "Content-Type", "application/x-ndjson");
    }

    /**
     * Searches a scope. If {@code leg} is given, only that search method is used: "dense" for vectors or "lexical" for
     * keywords.
     */
    public JsonNode search(String scope, String query, int k, int maxChars, @Nullable String leg) {
        return post("/search", new Search(query, scope, k, maxChars, leg == null ? null : List.of(leg)));
    }

    /** Searches a scope with the default options. */
    public JsonNode search(String scope, String query) {
        return post("/search", Map.of("scope", scope, "query", query));
    }

    /** Writes a memory and waits until it is searchable. */
    public void remember(String scope, String key, String kind, String content) {
        await(post("/memories", Map.of("scope", scope, "key", key, "kind", kind, "content", content)));
    }

    /** Starts an evolve run (which merges duplicates and tidies memories) on the scope, and waits for its result. */
    public JsonNode evolve(String scope) {
        return await(post("/evolve/runs", Map.of("scope", scope)));
    }

    /** Returns the name of the server's embedding model, or nothing while the server searches by keyword only. */
    public Optional<String> embeddingModel() {
        return Optional.ofNullable(get("/status").at("/index/model").textValue());
    }

    /** Waits for the job of an accepted write, and returns its result. Fails unless the job succeeds. */
    public JsonNode await(JsonNode accepted) {
        return awaitJob(accepted, 60, job -> false).path("result");
    }

    /**
     * Waits until this user has no pending jobs, embeddings or distillations. Returns false if the backlog stops
     * shrinking before it is empty.
     */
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
            // A session whose distillation job failed stays pending until a person retries the job, so it is not
            // counted.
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
