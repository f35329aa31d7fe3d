package dev.cairn.evals.blackbox;

import static dev.cairn.evals.harness.Body.userTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.User;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How what happens to a memory shows in the turns that it cites. */
@BlackBox
class EvidenceIT {
    private static final String SAID = "Releases go out on Tuesdays.";
    private static final String ASIDE = "Release notes are kept in the wiki.";

    @Test
    void memoryComesWithItsQuoteAndARestatementIsHidden(User ann) {
        distil(ann);

        Reply reply = ann.search(Claims.SCOPE, "when do releases go out?");

        assertThat(reply.at("hits").findValuesAsText("quote")).containsExactly(SAID);
        assertThat(reply.text("block")).containsOnlyOnce(SAID);
    }

    @Test
    void turnWhoseClaimWasSupersededIsShownWithTheCurrentValue(User ann) {
        distil(ann);
        ann.remember(Claims.SCOPE, "Shipping moved to Fridays", "key", "release-day");

        Reply now = ann.post("/archive/search", Body.of("scope", Claims.SCOPE, "query", SAID));
        assertThat(now.text("hits.0.superseded.0.current")).isEqualTo("Shipping moved to Fridays");
        assertThat(now.text("block")).containsSubsequence(SAID, "Now: Shipping moved to Fridays");
        assertThat(ann.search(Claims.SCOPE, SAID, "as_of", "2024-02-01").body())
                .contains(SAID)
                .doesNotContain("Fridays");
    }

    @Test
    void passageLeavesSearchWhileItsMemoryIsDeleted(User ann) {
        String memory = "/memories/" + distil(ann);

        ann.delete(memory).expect(200);
        assertThat(ann.search(Claims.SCOPE, "releases").body()).contains(ASIDE).doesNotContain("Tuesdays");
        assertThat(ann.found(Claims.SCOPE, SAID, "legs", List.of("dense"))).containsExactly(ASIDE);

        ann.post(memory + "/restore", Body.of()).expect(200);
        assertThat(ann.search(Claims.SCOPE, "releases").each("hits", "type"))
                .containsExactlyInAnyOrder("memory", "turn", "turn");
    }

    private static String distil(User user) {
        user.converse(
                Claims.SCOPE,
                "s",
                userTurn(SAID).put("at", "2024-01-01"),
                userTurn(ASIDE).put("at", "2024-01-01"));
        user.job(
                "/distillations/memories",
                Body.of(
                        "scope",
                        Claims.SCOPE,
                        "session_id",
                        "s",
                        "distilled_json",
                        Claims.memories(Claims.claim(SAID, "id", "release-day"))));
        return Claims.listed(user, "active").text("items.0.id");
    }
}
