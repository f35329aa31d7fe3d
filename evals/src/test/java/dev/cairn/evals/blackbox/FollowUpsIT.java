package dev.cairn.evals.blackbox;

import static dev.cairn.evals.harness.Body.assistantTurn;
import static dev.cairn.evals.harness.Body.daysAgo;
import static dev.cairn.evals.harness.Body.userTurn;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.User;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A change of mind that names neither the old choice nor its subject, and is known only by the work that follows. */
@BlackBox
class FollowUpsIT {
    private static final String SCOPE = "repo:kiln";
    private static final String QUESTION = "how often do we sample the thermocouple";
    private static final String OLD = "from now on we always sample the thermocouple every 45 seconds";
    private static final String NEW = "Marta says that is too coarse, so make it 5";

    @Test
    void comesWithTheOldDecisionInASearchAPromptAndTheOpening(User ann) {
        history(ann);

        assertThat(ann.search(SCOPE, QUESTION, "k", 6).text("block")).contains(OLD, NEW);
        assertThat(hook(ann, "/hooks/prompt", "session_id", "asking", "prompt", QUESTION))
                .contains(OLD, NEW)
                .doesNotContain("[edited]");
        assertThat(hook(ann, "/hooks/start", "session_id", "opening")).contains(OLD, NEW);
    }

    @Test
    void isLeftOutBeforeItWasSaidAndOnceItIsErased(User ann) {
        history(ann);

        assertThat(ann.search(SCOPE, QUESTION, "as_of", daysAgo(20)).text("block"))
                .contains(OLD)
                .doesNotContain("Marta");

        ann.job("/erasures", Body.of("session_ids", List.of("change")));

        assertThat(ann.search(SCOPE, QUESTION).text("block")).contains(OLD).doesNotContain("Marta");
        assertThat(hook(ann, "/hooks/start", "session_id", "opening")).doesNotContain("Marta");
    }

    @Test
    void isNotTakenFromTheGrammarThatTwoGermanRepliesShare(User ann) {
        String rule = "Ab jetzt benutzen wir immer PostgreSQL und niemals SQLite";
        String unrelated = "Kannst du das Logo etwas kleiner machen";
        String grammar = "Das habe ich nun auch so gemacht, weil es sonst nicht mehr zu dem passt, was ";
        ann.converseAt(SCOPE, "rule", daysAgo(30), userTurn(rule), assistantTurn(grammar + "der Server braucht."));
        ann.converseAt(SCOPE, "logo", daysAgo(10), userTurn(unrelated), assistantTurn(grammar + "die Seite zeigt."));
        otherWork(ann);

        assertThat(hook(ann, "/hooks/start", "session_id", "opening"))
                .contains(rule)
                .doesNotContain(unrelated);
    }

    private static void history(User user) {
        user.converseAt(
                SCOPE,
                "decision",
                daysAgo(30),
                userTurn(OLD),
                edit("firmware/probe_loop.c: const int PROBE_PERIOD_MS = 45000;"),
                assistantTurn("PROBE_PERIOD_MS is set."));
        user.converseAt(
                SCOPE,
                "change",
                daysAgo(10),
                userTurn(NEW),
                edit("firmware/probe_loop.c: PROBE_PERIOD_MS = 5000 (was: PROBE_PERIOD_MS = 45000)"),
                assistantTurn("Changed."));
        otherWork(user);
    }

    private static void otherWork(User user) {
        user.converseAt(
                SCOPE,
                "other work",
                daysAgo(1),
                IntStream.range(0, 40)
                        .mapToObj(shelf -> userTurn("move the label of shelf " + shelf + " a little to the left"))
                        .toArray(JsonNode[]::new));
    }

    private static JsonNode edit(String gist) {
        return Body.of("role", "tool", "name", "Edit", "content", "[edited] " + gist);
    }

    private static String hook(User user, String route, Object... fields) {
        return user.post(route, Body.of(fields).put("host", "codex").put("scope", SCOPE))
                .expect(200)
                .text("block");
    }
}
