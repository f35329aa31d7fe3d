package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.text.RecalledBlockRemover;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.User;
import java.util.List;
import org.junit.jupiter.api.Test;

@BlackBox
class SurfacingIT {
    private static final String SHOP = "repo:shop";
    private static final String RULE = "Never deploy to production on Fridays, because <nobody> is on call.";
    private static final String RISKY = "Let's deploy to production this Friday.";

    @Test
    void constraintComesUpOnlyWhenItIsAboutToBeBroken(User ann, User bob) {
        ann.remember(SHOP, RULE, "kind", "constraint", "key", "fridays");
        ann.remember(SHOP, "The first deploy to production happened on a Friday.");

        Reply surfaced = surface(ann, RISKY);
        assertThat(surfaced.each("items", "id")).containsExactly("fridays");
        assertThat(surfaced.text("block")).contains("&lt;nobody&gt;");
        assertThat(RecalledBlockRemover.strip(surfaced.text("block"))).isEmpty();
        assertThat(List.of("Book lunch for Friday.", "We did deploy to production last week.", " "))
                .allSatisfy(message ->
                        assertThat(surface(ann, message).text("decision")).isEqualTo("silent"));
        assertThat(surface(ann, "Yes, do it.", "recent_turns", List.of("Shall I deploy to production on Friday?"))
                        .text("decision"))
                .isEqualTo("surface");
        assertThat(surface(bob, RISKY).text("decision")).isEqualTo("silent");
        assertThat(ann.mcp()
                        .call("memory_surface", "message", RISKY, "scope", "repo:other")
                        .text("decision"))
                .isEqualTo("silent");
        assertThat(ann.post("/surface", Body.of("scope", SHOP)).problem(400)).contains("message");
    }

    @Test
    void conversationHearsAReminderOnceUntilItChanges(User ann) {
        ann.remember(SHOP, RULE, "kind", "constraint", "key", "fridays");
        String again = "Deploy it to production on Friday anyway.";

        String block = surface(ann, RISKY).text("block");
        assertThat(surface(ann, again, "recent_turns", List.of(RISKY)).text("decision"))
                .isEqualTo("silent");
        assertThat(surface(ann, again, "recent_turns", List.of(block)).text("decision"))
                .isEqualTo("silent");
        assertThat(surface(ann, RISKY, "session_id", "s1").text("decision")).isEqualTo("surface");
        assertThat(surface(ann, again, "session_id", "s1").text("decision")).isEqualTo("silent");
        assertThat(surface(ann, again, "session_id", "s2").text("decision")).isEqualTo("surface");

        ann.remember(SHOP, "Never deploy to production on Fridays or Mondays.", "key", "fridays");
        assertThat(surface(ann, again, "session_id", "s1").text("block")).contains("Mondays");
    }

    @Test
    void ruleThatDoesNotFitASearchIsPointedToAndNotCut(User ann) {
        String rule = RULE + " A Friday deploy leaves nobody to watch it.".repeat(30) + " A hotfix is the exception.";
        String id = ann.remember(SHOP, rule, "kind", "constraint").text("result.memory_id");

        Reply tight = ann.search(SHOP, RISKY, "max_chars", 800);

        assertThat(List.of(tight.text("block"), tight.text("hits.0.text")))
                .allSatisfy(text -> assertThat(text).contains("memory " + id).doesNotContain("Friday"));
        assertThat(ann.search(SHOP, RISKY).text("hits.0.text")).isEqualTo(rule);
    }

    private static Reply surface(User user, String message, Object... more) {
        return user.post("/surface", Body.of(more).put("scope", SHOP).put("message", message))
                .expect(200);
    }
}
