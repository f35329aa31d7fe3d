package dev.cairn.evals.cairn;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.evals.data.Conversation;
import dev.cairn.evals.data.Conversation.Session;
import dev.cairn.evals.data.Conversation.Turn;
import dev.cairn.evals.data.Corpus;
import dev.cairn.evals.http.JsonService;
import dev.cairn.evals.report.Progress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Cairn's REST API, as the user that a benchmark runs as. */
public final class CairnServer {
    /** The most hits that the API returns, so that only the budget limits a reply. */
    public static final int MAX_HITS = 200;

    /** Short, because a job that goes on to distilling is searchable long before it ends the wait. */
    private static final int WAIT_SECONDS = 2;

    private final JsonService api;

    public CairnServer(JsonService api) {
        this.api = api;
    }

    record Write(String scope, String source, String sessionId, Instant occurredAt, List<Turn> turns) {}

    record Search(
            String query,
            String scope,
            int k,
            int maxChars,
            @Nullable List<String> legs) {}

    record Remember(String scope, String key, String kind, String content) {}

    record Surface(String scope, String message, boolean rulesOnly) {}

    /** Returns once every turn is searchable, with the number that were new. */
    public int load(Corpus corpus, Progress progress) {
        List<String> jobs = new ArrayList<>();
        for (Conversation conversation : corpus.conversations()) {
            for (Session session : conversation.sessions()) {
                Write write = new Write(scope(conversation), "eval", session.id(), session.at(), session.turns());
                jobs.add(api.post("/conversations", write).path("job_id").asText());
            }
        }
        int added = 0;
        for (int done = 0; done < jobs.size(); done++) {
            added += awaitSearchable(jobs.get(done)).at("/result/added").asInt();
            progress.step(corpus.name() + ": sessions indexed by Cairn", done + 1, jobs.size());
        }
        return added;
    }

    /** The reply of {@code POST /search}; a {@code leg} asks for that leg alone. */
    public JsonNode search(Conversation conversation, String query, int k, int maxChars, @Nullable String leg) {
        return api.post(
                "/search", new Search(query, scope(conversation), k, maxChars, leg == null ? null : List.of(leg)));
    }

    /** A search with no options. */
    public JsonNode search(Conversation conversation, String query) {
        return api.post("/search", Map.of("query", query, "scope", scope(conversation)));
    }

    /** Returns once the run has ended. */
    public void evolve(String scope) {
        awaitSearchable(
                api.post("/evolve/runs", Map.of("scope", scope)).path("job_id").asText());
    }

    /** The model that the server embeds with; empty while it searches by keyword alone. */
    public Optional<String> embeddingModel() {
        return Optional.ofNullable(api.get("/status").at("/index/model").textValue());
    }

    /** Returns once the memory is searchable. */
    public void remember(String scope, String key, String kind, String content) {
        awaitSearchable(api.post("/memories", new Remember(scope, key, kind, content))
                .path("job_id")
                .asText());
    }

    /** The keys of the memories that the message brings up with no LLM, whether or not the server has one. */
    public List<String> surfacedByRule(String scope, String message) {
        return api.post("/surface", new Surface(scope, message, true))
                .path("items")
                .valueStream()
                .map(item -> item.path("id").asText())
                .toList();
    }

    private JsonNode awaitSearchable(String id) {
        while (true) {
            JsonNode job = api.get("/jobs/" + id + "?wait=" + WAIT_SECONDS);
            String status = job.path("status").asText();
            if (status.equals("succeeded") || job.path("stage").asText().equals("distilling")) {
                return job;
            }
            if (status.equals("failed")) {
                throw CairnException.unavailable("load_failed", "Cairn's job " + id + " failed: " + job.path("error"));
            }
        }
    }

    private static String scope(Conversation conversation) {
        return "agent:" + conversation.key();
    }
}
