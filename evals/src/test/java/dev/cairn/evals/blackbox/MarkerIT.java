package dev.cairn.evals.blackbox;

import static dev.cairn.evals.blackbox.Claims.SCOPE;
import static dev.cairn.evals.blackbox.Markers.erase;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.ScriptedLlm;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Plants one word through every way in, and looks for it in all that the stack keeps. */
@BlackBox
@Order(BlackBox.WITH_LLM)
class MarkerIT {
    /** Where the planting must have put it, or its absence would prove nothing. */
    private static final List<String> PLANTED = List.of(
            "turns",
            "index_entries",
            "speaker_statistics",
            "memories",
            "memory_versions",
            "recent_queries",
            "idempotency_keys",
            "review_guidance",
            "admission_rules",
            "working_memories",
            "confirmations",
            "project_aliases",
            "workspaces",
            "task_checkpoints",
            "experiences",
            "experience_reports",
            "items",
            "proposals");

    private static ScriptedLlm llm;

    @BeforeAll
    static void useLlm(Stack stack) {
        llm = ScriptedLlm.on(stack);
    }

    @Test
    void markerIsNowhereAfterItsErasure(User ann, Stack stack) throws Exception {
        String marker = Markers.next();
        new Planting(llm, ann, marker).everywhere();
        // Queries are written off the request's path.
        Set<String> holding = await().atMost(Stack.PATIENCE.dividedBy(4))
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> Markers.tablesHolding(marker, stack), tables -> tables.contains("recent_queries"));
        assertThat(holding).containsAll(PLANTED);
        assertThat(ann.get("/memories?kind=summary").body()).containsIgnoringCase(marker);
        erase(ann, "phrases", List.of(marker), "description", "anything on " + marker, "dry_run", true);

        Reply receipt = ann.succeeded(ann.header("Idempotency-Key", marker)
                .post("/erasures", Body.of("phrases", List.of(marker.toUpperCase(Locale.ROOT)))));

        assertThat(receipt.text("result.verified")).as(receipt.body()).isEqualTo("true");
        assertThat(ann.search("*", "Which word is " + marker + "?")
                        .at("hits")
                        .toString()
                        .toLowerCase(Locale.ROOT))
                .doesNotContain(marker);
        assertThat(ann.get("/working-memory?scope=" + SCOPE).text("working_memory.goal"))
                .isEqualTo("Rename [erased]");
        assertThat(ann.get("/memories/neighbour").text("content")).isEqualTo(Planting.NEIGHBOUR);
        assertThat(receipt.at("result.names_kept")).isEmpty();
        assertThat(ann.post(
                                "/items/batch",
                                Body.of(
                                        "ops",
                                        List.of(Body.of("op", "get", "namespace", List.of("notes"), "key", "escaped"))))
                        .at("results.0.items")
                        .isEmpty())
                .isTrue();
        assertGone(marker, stack);
        if (stack.isCluster()) {
            assertThat(Markers.filesHolding(receipt.text("job_id"), stack.home().resolve("kafka")))
                    .as("topics with the erasure's job id")
                    .isNotEmpty();
        }
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void deletingAUserOrASpaceErasesAllItHolds(User ann, User bob, Stack stack) throws Exception {
        String own = Markers.next();
        String shared = Markers.next();
        String team = bob.team();
        new Planting(llm, ann, own).inOneSpace().publicly();
        new Planting(llm, bob.withToken("kind", "person", "default_space", team), shared).inOneSpace();
        assertThat(Markers.tablesHolding(own, stack)).hasSizeGreaterThan(15);
        assertThat(Markers.tablesHolding(shared, stack)).hasSizeGreaterThan(15);

        stack.admin().delete("/users/" + ann.name()).expect(204);
        bob.delete("/spaces/" + team).expect(204);

        assertGone(own, stack);
        assertGone(shared, stack);
    }

    private static void assertGone(String marker, Stack stack) throws IOException, InterruptedException {
        assertThat(Markers.tablesHolding(marker, stack)).isEmpty();
        assertThat(Markers.filesHolding(marker, stack.home().resolve("logs"))).isEmpty();
        if (stack.isCluster()) {
            assertThat(Markers.filesHolding(marker, stack.home().resolve("kafka")))
                    .isEmpty();
        }
    }
}
