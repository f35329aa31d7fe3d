package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Laptop;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@BlackBox
class TimeZonesIT {
    private static final String LOS_ANGELES = "America/Los_Angeles";
    private static final String EVENING = "2025-03-04T20:30:00-08:00";
    private static final String SAID = "The pelican importer needs a retry.";
    private static final String RULE = "Never force-push to the main branch.";

    @Test
    void yesterdayIsTheReadersDay(User ann) {
        ann.converse(
                "global",
                "morning",
                Body.userTurn("The walrus report is late.").put("at", "2025-03-05T09:00:00-08:00"));
        ann.converse("global", "evening", Body.userTurn(SAID).put("at", EVENING));
        String question = "What did we talk about yesterday?";

        assertThat(ann.search("global", question, "as_of", "2025-03-05T19:00:00-08:00", "k", 1)
                        .text("block"))
                .contains(SAID, "date=\"2025-03-04\"")
                .doesNotContain("2025-03-05");
        assertThat(ann.found("global", question, "as_of", "2025-03-05T19:00", "timezone", LOS_ANGELES, "k", 1))
                .containsExactly(SAID);
    }

    @Test
    void theNamedZoneComesBeforeTheOffsetOfAsOfAndThatBeforeTheLastKnown(User ann, User bob) {
        for (User user : List.of(ann, bob)) {
            user.converse("global", "evening", Body.userTurn(SAID).put("at", EVENING));
        }
        assertThat(block(ann)).contains("2025-03-05");
        assertThat(block(ann, "timezone", "-08:00", "as_of", "2025-04-01T00:00:00+09:00"))
                .contains("2025-03-04");
        assertThat(block(ann, "as_of", "2025-04-01T00:00:00+09:00")).contains("2025-03-05");
        assertThat(block(ann)).contains("2025-03-04");
        assertThat(ann.post("/archive/search", Body.of("query", "pelican")).body())
                .contains("2025-03-04");
        assertThat(block(bob)).contains("2025-03-05");
        assertThat(ann.post("/search", Body.of("scope", "global", "query", "x", "timezone", "Mars/Olympus"))
                        .problem(400))
                .contains("timezone must be an IANA name");
    }

    @Test
    void everyBlockIsDatedInTheReadersZone(User ann) {
        ann.remember("global", RULE, "kind", "constraint", "tier", "pinned", "valid_from", EVENING);
        String message = "Force-push to the main branch.";
        for (List<String> zoneAndDay : List.of(List.of(LOS_ANGELES, "2025-03-04"), List.of("+09:00", "2025-03-05"))) {
            for (String route : List.of("/context", "/surface", "/hooks/start", "/hooks/prompt")) {
                var body = Body.of("scope", "global", "timezone", zoneAndDay.get(0));
                if (route.startsWith("/hooks")) {
                    body.put("host", "codex").put("prompt", message);
                } else {
                    body.put(route.equals("/surface") ? "message" : "query", message);
                }
                assertThat(ann.post(route, body).expect(200).text("block"))
                        .as(route)
                        .contains("since=\"" + zoneAndDay.get(1));
            }
        }
        assertThat(ann.mcp()
                        .call("memory_search", "query", "force-push", "timezone", LOS_ANGELES)
                        .text("block"))
                .contains("since=\"2025-03-04");
    }

    @Test
    void aDateWithoutATimeIsTheSameForEveryReader(User ann) {
        ann.remember("global", SAID, "valid_from", "2025-03-01");
        assertThat(block(ann, "timezone", LOS_ANGELES))
                .contains("since=\"2025-03-01\"")
                .doesNotContain("02-28");
        assertThat(block(ann, "timezone", "Asia/Tokyo", "as_of", "2025-03-01")).contains(SAID);

        ann.search("global", "walrus", "timezone", LOS_ANGELES);
        ann.converse(
                "global", "dated", Body.userTurn("The walrus report is late.").put("at", "2025-03-02"));
        assertThat(ann.search("global", "walrus").text("block")).contains("date=\"2025-03-02\"");
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void hooksTheBridgeAndTheCommandLineSendTheirZone(User ann, Stack stack) throws IOException {
        ann.converse("global", "evening", Body.userTurn(SAID).put("at", EVENING));
        ann.remember("global", RULE, "tier", "pinned", "valid_from", EVENING);
        Laptop west = Laptop.of(ann, stack).with("TZ", LOS_ANGELES);

        assertThat(west.open("claude-code", west.home()).start()).contains("since=\"2025-03-04");
        assertThat(west.with("TZ", "Asia/Tokyo")
                        .cli()
                        .mcp()
                        .call("memory_search", "query", "pelican")
                        .text("block"))
                .contains("date=\"2025-03-05");
        assertThat(west.cli().run("search", "pelican").expect(0).out()).contains("user, 2025-03-04");
    }

    private static String block(User user, Object... more) {
        return user.search("global", "pelican", more).text("block");
    }
}
