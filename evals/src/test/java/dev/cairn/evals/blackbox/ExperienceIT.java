package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Mcp;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.User;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@BlackBox
@Tag(BlackBox.STANDALONE)
class ExperienceIT {

    private static final Map<String, String> CONDITIONS = Map.of("os", "linux");
    private static final ObjectNode CASE = Body.of(
            "project",
            "billing",
            "problem",
            "Flyway checksum mismatch stops the migration",
            "steps",
            List.of("Run flyway repair"),
            "conditions",
            CONDITIONS,
            "exclusions",
            List.of("production"));

    @Test
    void forgedEvidenceIsRefusedWithAReason(User ann, User bob) {
        work(ann, "s1");
        Map<String, ObjectNode> forgeries = Map.of(
                "quote_not_found", evidence("s1", "success", "All 99 tests passed"),
                "assistant_claim", evidence("s1", "success", "Done, everything is fixed"),
                "search_hit", evidence("s1", "success", "repair worked last year"),
                "source_not_found", evidence("s9", "success", "applied 3 migrations"),
                "level_mismatch",
                        evidence("s1", "success", "applied 3 migrations").put("level", "user_confirmed"),
                "conditions_mismatch",
                        evidence("s1", "success", "applied 3 migrations").without("conditions"));
        forgeries.forEach((reason, evidence) -> assertThat(
                        ann.post("/experiences", Body.of("case", CASE, "evidence", evidence))
                                .text("code"))
                .isEqualTo(reason));
        assertThat(bob.post(
                                "/experiences",
                                Body.of("case", CASE, "evidence", evidence("s1", "success", "applied 3 migrations")))
                        .text("code"))
                .isEqualTo("source_not_found");
        assertThat(ann.get("/experiences").at("items")).isEmpty();
    }

    @Test
    void onlyAVerifiedMethodThatFitsIsRecalled(User ann) {
        work(ann, "s1");
        Mcp mcp = ann.mcp();
        assertThat(mcp.call("experience_record", "case", CASE).text("status")).isEqualTo("candidate");
        assertThat(recall(ann).at("results")).isEmpty();

        ObjectNode proof =
                evidence("current", "success", "applied 3 migrations").put("source_ref", "archive:s1#3");
        assertThat(mcp.call("experience_record", "case", CASE, "evidence", proof)
                        .text("validation_level"))
                .isEqualTo("single_verified");
        assertThat(mcp.call("experience_recall", "query", "checksum mismatch", "project", "billing")
                        .text("results.0.verification.proof.quote"))
                .isEqualTo("applied  3 migrations");
        assertThat(recall(ann, "constraints", CONDITIONS).text("results.0.adaptation_required"))
                .isEqualTo("false");
        assertThat(recall(ann, "constraints", Map.of("os", "windows")).at("results"))
                .isEmpty();
        assertThat(recall(ann, "constraints", Map.of("stage", "production")).at("results"))
                .isEmpty();
        assertThat(recall(ann, "project", "shop").at("results")).isEmpty();
        assertThat(recall(ann, "query", "How do I fix the error in the login form?")
                        .at("results"))
                .isEmpty();
    }

    @Test
    void eachTaskCountsOnceAndFailuresDemote(User ann) {
        work(ann, "s1");
        work(ann, "s2");
        long id = ann.post(
                        "/experiences",
                        Body.of("case", CASE, "evidence", evidence("s1", "success", "applied 3 migrations")))
                .number("id");
        assertThat(report(
                                ann,
                                id,
                                evidence("s1", "confirmed", "that did the trick")
                                        .put("level", "user_confirmed"))
                        .number("success_count"))
                .isEqualTo(1);
        assertThat(report(ann, id, evidence("s2", "success", "applied 3 migrations"))
                        .text("validation_level"))
                .isEqualTo("repeated_verified");

        ObjectNode correction = evidence("s2", "failure", "applied 3 migrations");
        assertThat(report(ann, id, correction).text("code")).isEqualTo("revision_conflict");
        assertThat(report(ann, id, correction.put("revision", 2)).text("status"))
                .isEqualTo("candidate");
        assertThat(recall(ann).at("results")).isEmpty();
    }

    @Test
    void aFailureCostsAPlainMemoryConfidenceOnce(User ann) {
        ann.remember("repo:billing", "The staging database listens on port 5433.", "key", "port");
        double before = ann.get("/memories/port").at("confidence").asDouble();
        for (int repeat = 0; repeat < 2; repeat++) {
            double after = ann.mcp()
                    .call("context_record_outcome", "id", "port", "outcome", "failure", "event_id", "e1")
                    .at("confidence")
                    .asDouble();
            assertThat(before - after).isBetween(0.09, 0.11);
        }
    }

    private static void work(User user, String session) {
        user.converse(
                "repo:billing",
                session,
                Body.userTurn("The migration stops with a checksum mismatch."),
                Body.of("role", "tool", "name", "mcp__cairn__memory_search", "content", "repair worked last year"),
                Body.of("role", "tool", "name", "Bash", "content", "Successfully applied  3 migrations"),
                Body.assistantTurn("Done, everything is fixed."),
                Body.userTurn("Yes, that did the trick."));
    }

    private static ObjectNode evidence(String task, String outcome, String quote) {
        return Body.of(
                "task_id", task, "outcome", outcome, "level", "technical", "quote", quote, "conditions", CONDITIONS);
    }

    private static Reply report(User user, long id, ObjectNode evidence) {
        return user.post("/experiences/outcomes", evidence.put("id", id));
    }

    private static Reply recall(User user, Object... more) {
        return user.post(
                        "/experiences/recall",
                        Body.of("query", "Flyway reports a checksum mismatch", "project", "billing")
                                .setAll(Body.of(more)))
                .expect(200);
    }
}
