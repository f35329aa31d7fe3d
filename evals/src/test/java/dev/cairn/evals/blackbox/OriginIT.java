package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.User;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@BlackBox
@Tag(BlackBox.STANDALONE)
class OriginIT {
    private static final String SCOPE = "repo:billing";
    private static final String SAID = "Billing stores its invoices in PostgreSQL.";
    private static final String OTHER = "Releases are signed by the build robot.";

    @Test
    void writeHasItsTokensOriginOrALessTrustedOneThatItGives(User ann) {
        User agent = ann.agent();

        assertThat(written(ann, ann)).isEqualTo("user");
        assertThat(written(ann, ann, "origin", "third_party")).isEqualTo("third_party");
        assertThat(written(ann, agent)).isEqualTo("assistant");
        assertThat(written(ann, agent, "origin", "user")).isEqualTo("assistant");
        assertThat(agent.post("/memories", Body.of("scope", SCOPE, "content", SAID, "origin", "boss"))
                        .problem(400))
                .contains("third_party");
        assertThat(origin(
                        ann,
                        agent.mcp()
                                .call("memory_add", "content", OTHER, "origin", "tool")
                                .text("memory_id")))
                .isEqualTo("tool");
    }

    @Test
    void originFollowsTheWordsThroughEditsAndKeyedWrites(User ann) {
        User agent = ann.agent();
        String id = ann.remember(SCOPE, SAID, "key", "db").text("result.memory_id");
        String path = "/memories/" + id;

        assertThat(agent.patch(path, Body.of("tier", "pinned")).text("origin")).isEqualTo("user");
        assertThat(agent.patch(path, Body.of("detail", "And it skips the tests."))
                        .text("origin"))
                .isEqualTo("assistant");
        assertThat(agent.patch(path, Body.of("origin", "tool")).text("origin")).isEqualTo("tool");
        assertThat(agent.patch(path, Body.of("origin", "user")).text("origin")).isEqualTo("tool");
        agent.remember(SCOPE, OTHER, "key", "db");
        assertThat(origin(ann, id)).isEqualTo("assistant");
        assertThat(ann.patch(path, Body.of("content", SAID)).text("origin")).isEqualTo("user");
    }

    @Test
    void agentsImportIsNotTheUsersWord(User ann) {
        ann.succeeded(ann.agent()
                .header("Content-Type", "text/markdown")
                .post("/import?wait=60&scope=" + SCOPE, "- " + SAID));

        assertThat(ann.get("/memories").each("items", "origin")).containsExactly("assistant");
    }

    @Test
    void whatAnAgentDistilsIsTheUsersOnlyIfTheUserSaidIt(User ann) {
        User agent = ann.agent();
        agent.converse(SCOPE, "s", Body.userTurn(SAID));

        assertThat(origin(ann, distil(agent, SAID))).isEqualTo("user");
        assertThat(origin(ann, distil(agent, OTHER))).isEqualTo("assistant");
    }

    @Test
    void publicationAndRewordingInReviewAreTheWordsOfWhoeverWroteThem(User ann) {
        User agent = ann.agent();
        String source = ann.remember(SCOPE, SAID).text("result.memory_id");
        String published = agent.post(
                        "/publications",
                        Body.of("source_context_id", source, "title", "Invoices", "summary", SAID, "to", ann.team()))
                .expect(201)
                .text("id");
        String review = ann.remember(SCOPE, "Releases may be signed.", "confidence", "low")
                .text("result.review_id");

        agent.mcp().call("memory_review_resolve", "queue_file", review, "action", "modify", "new_content", OTHER);

        assertThat(origin(ann, published)).isEqualTo("assistant");
        assertThat(origin(ann, ann.search(SCOPE, "build robot").text("hits.0.memory_id")))
                .isEqualTo("assistant");
    }

    private static String written(User reader, User writer, Object... more) {
        return origin(
                reader, writer.remember("repo:" + UUID.randomUUID(), SAID, more).text("result.memory_id"));
    }

    private static String distil(User agent, String content) {
        Object distilled = Body.of("memories", List.of(Body.of("content", content, "evidence_turns", List.of(1))));
        return agent.job(
                        "/distillations/memories",
                        Body.of("scope", SCOPE, "session_id", "s", "distilled_json", distilled))
                .text("result.report.memory_ids.0");
    }

    private static String origin(User user, String id) {
        return user.get("/memories/" + id).expect(200).text("origin");
    }
}
