package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Has a home of its own, since a key cannot be taken back. One test, because each start takes seconds. */
@Tag(BlackBox.STANDALONE)
@Tag(BlackBox.RESTARTS)
class SealedArchiveIT {
    private static final String SCOPE = "repo:harbour";
    private static final String KEY = "a-key-for-this-test-${with}-0123456789";

    /** As they stand in turns, speakers, queries and the index's stems. */
    private static final List<String> WORDS =
            List.of("quokka", "marzipan", "ondine", "thaddeus", "err_hull_4711", "灯塔", "barnacl", "zeppelin");

    private static final List<String> QUERIES = List.of(
            "quokka marzipan",
            "What did Ondine say about barnacles?",
            "ERR_HULL_4711",
            "灯塔",
            "ferry timetable crate",
            "a quokka eating almond sweets");

    @Test
    void aDumpHoldsNoConversationWhileSearchGivesTheSameResults() throws Exception {
        try (Stack stack = Stack.separate()) {
            User ann = stack.newUser();
            talk(ann);
            ann.remember(SCOPE, "The ferry timetable changes in May.");
            ann.search(SCOPE, "ferry zeppelin");
            List<String> plain = results(ann);
            OwnMachine machine = OwnMachine.of(ann, 10);
            machine.answer(machine.question(), "Something about a quokka.");
            machine.question();

            await().atMost(Stack.PATIENCE)
                    .untilAsserted(() -> assertThat(dump(stack)).contains(WORDS));
            assertThat(stack.admin().post("/archive/seal", Body.of()).problem(409))
                    .contains("CAIRN_ARCHIVE_KEY");

            stack.use(Map.of("CAIRN_ARCHIVE_KEY", KEY, "CAIRN_RETENTION_EVERY", "1s"));
            assertThat(results(ann)).containsExactlyElementsOf(plain);
            ann.post("/archive/seal", Body.of()).expect(403);
            assertThat(stack.cli().run("archive", "seal").expect(0).out()).contains("Sealed 244 turns");
            assertThat(stack.admin().job("/archive/seal", Body.of()).number("result.turns"))
                    .isZero();
            assertThat(results(ann)).containsExactlyElementsOf(plain);
            assertThat(ann.get("/archive").number("spaces.0.unsealed_turns")).isZero();
            assertThat(machine.question().path("data").asText()).contains("[turn 1]");
            assertThat(dump(stack)).doesNotContain("[turn 1]").doesNotContain(WORDS);
            ann.delete(machine.route()).expect(204);
            assertThat(talk(ann)).isZero();

            User bob = stack.newUser();
            talk(bob);
            assertThat(bob.found(SCOPE, "ERR_HULL_4711")).first().asString().contains("ERR_HULL_4711");
            assertThat(bob.search(SCOPE, "barnacles").text("hits.0.speaker")).isEqualTo("Ondine");
            ann.converse(SCOPE, "hafen", said("Ondine", "Wir sind bei den Leuchttürmen."));
            ann.job("/index/rebuilds", Body.of());
            assertThat(ann.found(SCOPE, "Leuchtturm", "legs", List.of("lexical")))
                    .containsExactly("Wir sind bei den Leuchttürmen.");
            assertThat(dump(stack)).doesNotContain("leuchtturm");
            assertThat(ann.get("/index/consistency").text("status")).isEqualTo("ok");
            assertThat(dump(stack)).contains("ferry timetable changes").doesNotContain(WORDS);

            assertThat(bob.job("/erasures", Body.of("phrases", List.of("MARZIPAN")))
                            .text("result.verified"))
                    .isEqualTo("true");
            assertThat(bob.found(SCOPE, "quokka").get(0)).contains("quokka").doesNotContain("marzipan");
            assertThat(bob.found(SCOPE, "marzipan", "legs", List.of("lexical"))).isEmpty();
            ann.search(SCOPE, "quokka marzipan");
            Reply receipt = Markers.erase(ann, "phrases", List.of("QUOKKA", "Ondine", "zeppelin"));
            assertThat(receipt.text("result.verified")).isEqualTo("true");
            assertThat(receipt.number("result.counts.recent_queries")).isPositive();
            assertThat(ann.found(SCOPE, "marzipan")).contains("A [erased] ate the marzipan, all the marzipan.");
            assertThat(ann.search(SCOPE, "barnacles").text("hits.0.speaker")).isEqualTo("[erased]");
            assertThat(dump(stack)).doesNotContain(WORDS);

            bob.put("/archive/retention", Body.of("days", 30)).expect(200);
            await().atMost(Stack.PATIENCE).until(() -> bob.get("/archive").number("spaces.0.turns") == 0);

            for (String other : List.of("", KEY + "!")) {
                assertThat(stack.cli().with(Map.of("CAIRN_ARCHIVE_KEY", other)).run("up"))
                        .satisfies(run -> assertThat(run.exit()).isNotZero())
                        .satisfies(run -> assertThat(run.err())
                                .contains(other.isEmpty() ? "is not set" : "another key", "config.env"));
            }
            assertThat(stack.logs()).doesNotContain(KEY);
        }
    }

    /** More turns than one step of sealing takes. Returns how many were new. */
    private static long talk(User user) {
        JsonNode[] cargo = IntStream.range(0, 240)
                .mapToObj(n -> said(n % 2 == 0 ? "Ondine" : "Thaddeus", "Crate " + n + " is on the ferry."))
                .toArray(JsonNode[]::new);
        return user.converse(SCOPE, "cargo", cargo).number("result.added")
                + user.converse(
                                SCOPE,
                                "deck",
                                said("Thaddeus", "A quokka ate the marzipan, all the marzipan."),
                                said("Ondine", "Barnacles slow the ferry down."),
                                said("Thaddeus", "The pump reports ERR_HULL_4711 again."),
                                said("Ondine", "我们明天去看灯塔。"))
                        .number("result.added");
    }

    private static JsonNode said(String name, String words) {
        return Body.userTurn(words).put("name", name).put("at", "2024-03-01T10:00:00Z");
    }

    /** Each query's hits in order, with their scores. A fixed as_of keeps the clock out of those. */
    private static List<String> results(User user) {
        List<String> lines = new ArrayList<>();
        for (String query : QUERIES) {
            JsonNode hits = user.search(SCOPE, query, "explain", true, "as_of", "2100-01-01")
                    .at("hits");
            assertThat(hits).as(query).isNotEmpty();
            hits.forEach(hit -> lines.add(String.format(
                    Locale.ROOT,
                    "%s: %s %s %.6f %s",
                    query,
                    hit.path("speaker"),
                    hit.get("text"),
                    hit.get("score").asDouble(),
                    hit.at("/explanation/bm25"))));
        }
        return lines;
    }

    private static String dump(Stack stack) throws Exception {
        return stack.dump().toLowerCase(Locale.ROOT);
    }
}
