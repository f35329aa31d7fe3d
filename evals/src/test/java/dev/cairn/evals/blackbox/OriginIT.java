package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.User;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@BlackBox
@Tag(BlackBox.STANDALONE)
class OriginIT {
    private static final String SCOPE = "repo:billing";
    private static final String SAID = "Billing stores its invoices in PostgreSQL.";
    private static final String OTHER = "Releases are signed by the build robot.";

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
