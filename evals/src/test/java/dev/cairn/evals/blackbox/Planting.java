package dev.cairn.evals.blackbox;

import static dev.cairn.evals.blackbox.Claims.SCOPE;
import static dev.cairn.evals.blackbox.Claims.claim;
import static dev.cairn.evals.blackbox.Claims.memories;
import static dev.cairn.evals.harness.Body.assistantTurn;
import static dev.cairn.evals.harness.Body.userTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.json.Json;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Mcp;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.ScriptedLlm;
import dev.cairn.evals.harness.ScriptedLlm.Answer;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.util.List;
import java.util.Locale;

/** Writes a marker through each way that text can come in. A new way in belongs here. */
record Planting(ScriptedLlm llm, User user, String marker) {
    static final String NEIGHBOUR = "The shop closes at six on Saturdays.";

    /** Also in a team's space, by sharing, and in the public one. */
    void everywhere() {
        inOneSpace().publicly();
        user.remember(SCOPE, "Deliveries go through " + marker + ".", "kind", "decision");
        String team = user.team();
        user.job("/shares", Body.of("scope", SCOPE, "to", team));
        await().atMost(Stack.PATIENCE)
                .until(() -> user.get("/memories?space=" + team).body().contains(marker));
    }

    Planting inOneSpace() {
        conversations();
        memoriesAndReview();
        work();
        tasksAndExperience();
        hooks();
        items();
        imports();
        reads();
        evolution();
        return this;
    }

    void publicly() {
        long source =
                user.remember(SCOPE, "Returns are accepted for thirty days.").number("result.memory_id");
        user.mcp()
                .call(
                        "memory_publish",
                        "source_context_id",
                        source,
                        "request_id",
                        "publish",
                        "title",
                        "Returns",
                        "summary",
                        "Returns at " + marker + " take thirty days.");
    }

    private void conversations() {
        String said = "The alarm word is " + marker.toUpperCase(Locale.ROOT) + " from now on.";
        llm.answer(
                "memories",
                said,
                Answer.of(memories(
                        claim(said, "id", "alarm-" + marker, "detail", "See " + marker, "cues", List.of(marker)))));
        user.converse(
                SCOPE,
                "planted",
                userTurn(said).put("name", marker),
                Body.of("role", "tool", "name", "Bash", "content", "Rotated " + marker + ": applied 3 changes"),
                assistantTurn("好的，" + marker + "已经记下。"));
        user.mcp()
                .call(
                        "memory_add",
                        "scope",
                        SCOPE,
                        "session_id",
                        "by-tool",
                        "request_id",
                        "add",
                        "conversation_json",
                        List.of(userTurn("Our van is called " + marker + ".")));
        user.mcp()
                .call(
                        "memory_add",
                        "scope",
                        SCOPE,
                        "distilled_json",
                        memories(claim("The cat is called " + marker + ".")));
    }

    private void memoriesAndReview() {
        user.remember(SCOPE, NEIGHBOUR, "key", "neighbour");
        user.remember(SCOPE, "The first supplier was " + marker + ".", "key", "supplier");
        user.remember(SCOPE, "The supplier is a local mill.", "key", "supplier");
        user.remember("global", "Refunds take three working days.", "key", "refunds", "tags", List.of(marker));
        user.header("Idempotency-Key", "edit")
                .patch("/memories/refunds", Body.of("detail", "Agreed with " + marker))
                .expect(200);
        user.remember(SCOPE, "The courier is said to be " + marker + ".", "confidence", 0.2);
        user.remember(SCOPE, "Perhaps the printer is called " + marker + ".", "confidence", 0.2);
        ObjectNode batch = Body.of(
                "action",
                "discard",
                "phrase",
                "called " + marker,
                "exceptions",
                List.of("old " + marker),
                "save_as_guidance",
                true);
        String preview = user.post("/reviews/batch", batch).text("preview_token");
        user.post("/reviews/batch", batch.put("preview_token", preview)).expect(200);
        user.put("/admission", Body.of("rules", Body.of("extraction_guidance", "Mind " + marker)))
                .expect(200);
    }

    private void work() {
        Mcp mcp = user.mcp();
        mcp.call(
                "memory_wm_write",
                "scope",
                SCOPE,
                "request_id",
                "wm",
                "goal",
                "Rename " + marker,
                "variables",
                Body.of(marker, marker),
                "todos",
                List.of(Body.of("content", "Find " + marker, "status", "done")));
        mcp.call(
                "memory_session_end",
                "scope",
                SCOPE,
                "session_id",
                "ended",
                "conversation_json",
                List.of(userTurn("Done with " + marker + ".")));
        mcp.call(
                "memory_episode_pack",
                "scope",
                "repo:cards",
                "request_id",
                "pack",
                "conversation_json",
                List.of(userTurn("We must never touch /srv/" + marker + "/data again.")));
        String parked = mcp.call(
                        "memory_confirm_enqueue",
                        "scope",
                        SCOPE,
                        "task",
                        marker,
                        "message",
                        "Drop " + marker + "?",
                        "restatement",
                        Body.of(marker, List.of(marker)))
                .text("id");
        mcp.call("memory_confirm_resolve", "confirmation_id", parked, "decision", "modify", "reply", "Keep " + marker);
    }

    private void tasksAndExperience() {
        Mcp mcp = user.mcp();
        user.post("/projects", Body.of("name", "shop", "aliases", List.of(marker)))
                .expect(200);
        mcp.call(
                "continuity_begin",
                "workspace_path",
                "/src/" + marker,
                "project",
                "shop",
                "request_id",
                "begin",
                "objective",
                "Move " + marker,
                "repo_snapshot",
                Body.of(
                        "remote",
                        "git@git.example:acme/" + marker + ".git",
                        "branch",
                        marker,
                        "head_commit",
                        "2".repeat(40)));
        JsonNode method = Body.of(
                "project",
                "shop",
                "problem",
                "The alarm " + marker + " goes off at night",
                "steps",
                List.of("Rotate it"));
        JsonNode plain =
                Body.of("project", "shop", "problem", "The migration stops halfway", "steps", List.of("Run it again"));
        JsonNode proof = Body.of(
                "task_id",
                "planted",
                "outcome",
                "success",
                "level",
                "technical",
                "quote",
                "applied 3 changes",
                "note",
                "After " + marker);
        mcp.call("experience_record", "case", method, "evidence", proof);
        mcp.call("experience_record", "case", plain, "evidence", proof);
    }

    private void hooks() {
        ObjectNode call = Body.of("host", "codex", "session_id", "hooked", "scope", "repo:hooked");
        JsonNode said =
                userTurn("We must never restart /srv/" + marker + " by day.").put("id", "1");
        user.post("/hooks/start", call.deepCopy().put("workspace_path", "/src/" + marker))
                .expect(200);
        user.post("/hooks/stop", call.deepCopy().put("live", true).set("turns", Json.tree(List.of(said))))
                .expect(202);
        user.post("/hooks/prompt", call.deepCopy().put("prompt", "May I restart " + marker + "?"))
                .expect(200);
        user.post("/hooks/compaction", call.put("min_turns", 1)).expect(200);
    }

    /** The second has the word only behind an escape. */
    private void items() {
        String escaped = "{\"note\": \"\\u007a" + marker.substring(1) + "\"}";
        user.post(
                        "/items/batch",
                        Body.of(
                                "ops",
                                List.of(
                                        Body.of(
                                                "op",
                                                "put",
                                                "namespace",
                                                List.of("notes", marker),
                                                "key",
                                                marker,
                                                "value",
                                                Body.of(marker, marker),
                                                "texts",
                                                List.of(marker)),
                                        Body.of(
                                                "op",
                                                "put",
                                                "namespace",
                                                List.of("notes"),
                                                "key",
                                                "escaped",
                                                "value",
                                                escaped))))
                .expect(200);
    }

    /** Summaries that are served, and one that waits as a proposal. */
    private void evolution() {
        llm.when(
                request -> request.asksFor("summary") && request.data().contains(marker),
                request -> Answer.of(Body.of("summary", "The work concerned " + marker + ".")));
        user.job("/evolve/runs", Body.of("scope", SCOPE));
        user.put("/evolve/policy", Body.of("policy", "manual")).expect(200);
        user.converse(
                "repo:proposed",
                "waiting",
                userTurn("We settled on " + marker + " for the ledger rewrite."),
                assistantTurn("I will draft the schema of " + marker + " next."));
        user.job("/evolve/runs", Body.of("scope", "repo:proposed"));
    }

    private void imports() {
        String lines = """
                {"format":"cairn","version":1,"origin":"test"}
                {"type":"session","ref":"s1","scope":"repo:imported","source":"api","session_id":"old","occurred_at":"2026-03-01"}
                {"type":"turn","session":"s1","line":1,"role":"user","at":"2026-03-01T09:00:00Z","content":"We met at %s."}
                """.formatted(marker);
        Reply job = user.succeeded(
                user.header("Content-Type", "application/x-ndjson").post("/import?wait=60", lines));
        assertThat(job.number("result.added.turn")).isEqualTo(1);
        user.succeeded(user.header("Content-Type", "text/markdown")
                .post("/import?wait=60&scope=repo:imported", "- The spare key is kept at " + marker + "."));
    }

    private void reads() {
        user.search(SCOPE, "alarm word " + marker);
        user.post("/context", Body.of("scope", SCOPE, "query", "alarm " + marker))
                .expect(200);
        user.post("/surface", Body.of("scope", SCOPE, "message", "Change the alarm word " + marker))
                .expect(200);
        user.post("/memories", "{\"scope\": \"" + marker + "\", \"importance\": \"" + marker + "\"}")
                .problem(400);
    }
}
