package dev.cairn.evals.blackbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.ScriptedLlm;
import dev.cairn.evals.harness.ScriptedLlm.Answer;
import dev.cairn.evals.harness.User;
import java.util.List;

/** What the tests of the write pipeline say to Cairn, and have the LLM answer. */
final class Claims {
    static final String SCOPE = "repo:shop";

    private Claims() {}

    /** A proposed memory that is its own quote from the first turn; {@code more} adds or overrides fields. */
    static ObjectNode claim(String content, Object... more) {
        return Body.of("content", content, "quote", content, "evidence_turns", List.of(1, 1), "confidence", "high")
                .setAll(Body.of(more));
    }

    static ObjectNode memories(JsonNode... claims) {
        return Body.of("memories", claims);
    }

    static ObjectNode conversation(String words) {
        return Body.of("scope", SCOPE, "turns", List.of(Body.userTurn(words)));
    }

    /** Says the words on that day, has the LLM propose them as they are, and returns the finished job. */
    static Reply say(ScriptedLlm llm, User user, String day, String words, Object... fields) {
        llm.answer("memories", words, Answer.of(memories(claim(words, fields))));
        return user.job(
                "/conversations", conversation(words).put("occurred_at", day).put("session_id", day + words));
    }

    static Reply listed(User user, String status) {
        return user.get("/memories?scope=" + SCOPE + "&status=" + status).expect(200);
    }

    static List<String> active(User user) {
        return listed(user, "active").each("items", "content");
    }

    static List<String> held(User user) {
        return listed(user, "candidate").each("items", "content");
    }

    static long pendingReviews(User user) {
        return user.get("/status").number("pending_review_count");
    }

    /** Waits for the user's jobs so far, and returns the newest of that kind. */
    static Reply followUp(User user, String kind) {
        List<Reply> jobs = user.get("/jobs").each("items", "job_id").stream()
                .map(id -> user.get("/jobs/" + id + "?wait=60"))
                .toList();
        return jobs.stream()
                .filter(job -> job.text("kind").equals(kind))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No " + kind + " job among " + jobs));
    }
}
