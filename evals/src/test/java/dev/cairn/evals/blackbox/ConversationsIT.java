package dev.cairn.evals.blackbox;

import static dev.cairn.evals.harness.Body.assistantTurn;
import static dev.cairn.evals.harness.Body.userTurn;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.User;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@BlackBox
class ConversationsIT {
    private static final String SCOPE = "repo:bakery";
    private static final JsonNode OVEN = userTurn("The new oven arrives on Monday.");
    private static final JsonNode FLOUR = assistantTurn("Then order the rye flour by Friday.");
    private static final JsonNode VAN = userTurn("The delivery van needs new tyres.");

    @Test
    void acceptedConversationIsAJobThatEndsWithItsTurnsSearchable(User ann) {
        Reply accepted = ann.post(
                        "/conversations", Body.of("scope", SCOPE, "session_id", "s", "turns", List.of(OVEN, FLOUR)))
                .expect(202);
        Reply job = ann.succeeded(accepted);

        assertThat(accepted.header("Location")).endsWith("/api/v1/jobs/" + accepted.text("job_id"));
        assertThat(job.text("result.session_id")).isEqualTo("s");
        assertThat(job.text("result.distillation")).isEqualTo("archived_only");
        assertThat(addedAndSkipped(job)).containsExactly(2L, 0L);
        assertThat(ann.found(SCOPE, "When does the oven arrive?")).contains("The new oven arrives on Monday.");
    }

    @Test
    void hitNamesItsTurnAndTheTimeDefaultsToTheConversations(User ann) {
        ObjectNode numbered = Body.of("role", "assistant", "content", "The sourdough rests overnight.", "id", 41);
        ann.job(
                "/conversations",
                Body.of(
                        "scope",
                        "Repo:The_Bakery",
                        "session_id",
                        "s",
                        "occurred_at",
                        "2025-03-01",
                        "turns",
                        List.of(OVEN, numbered)));

        Reply reply = ann.search("repo:the-bakery", "sourdough", "legs", List.of("lexical"));

        assertThat(reply.text("hits.0.type")).isEqualTo("turn");
        assertThat(reply.at("hits.0.turn_id").textValue()).isEqualTo("41");
        assertThat(reply.number("hits.0.line")).isEqualTo(2);
        assertThat(reply.text("hits.0.role")).isEqualTo("assistant");
        assertThat(reply.text("hits.0.scope")).isEqualTo("repo:the-bakery");
        assertThat(reply.text("hits.0.space")).isEqualTo("personal");
        assertThat(Instant.parse(reply.text("hits.0.at"))).isEqualTo("2025-03-01T00:00:00Z");
    }

    @Test
    void longerConversationAddsOnlyItsNewTurns(User ann) {
        ann.converse(SCOPE, "s", OVEN, FLOUR);

        assertThat(addedAndSkipped(ann.converse(SCOPE, "s", OVEN, FLOUR))).containsExactly(0L, 2L);
        assertThat(addedAndSkipped(ann.converse(SCOPE, "s", OVEN, FLOUR, VAN))).containsExactly(1L, 2L);
        assertThat(ann.search(SCOPE, "van tyres").number("hits.0.line")).isEqualTo(3);
    }

    @Test
    void turnsWithIdsMayBeSentInOverlappingPieces(User ann) {
        ann.converse(SCOPE, "s", withId(OVEN, "a"), withId(FLOUR, "b"));

        assertThat(addedAndSkipped(ann.converse(SCOPE, "s", withId(FLOUR, "b"), withId(VAN, "c"))))
                .containsExactly(1L, 1L);
    }

    @Test
    void conversationWithoutAnIdIsKnownByItsTurns(User ann) {
        ObjectNode body = Body.of("scope", SCOPE, "turns", List.of(OVEN, FLOUR));
        Reply first = ann.job("/conversations", body);
        Reply second = ann.job("/conversations", body);

        assertThat(second.text("result.session_id")).isEqualTo(first.text("result.session_id"));
        assertThat(addedAndSkipped(second)).containsExactly(0L, 2L);
    }

    @Test
    void conversationSentByManyAtOnceIsStoredOnce(User ann) {
        List<CompletableFuture<Reply>> sends = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> ann.converse(SCOPE, "s", OVEN, FLOUR), task -> new Thread(task).start()))
                .limit(6)
                .toList();

        assertThat(sends.stream()
                        .mapToLong(send -> send.join().number("result.added"))
                        .sum())
                .isEqualTo(2);
    }

    @Test
    void systemTurnsAreDropped(User ann) {
        Reply job = ann.converse(SCOPE, "s", Body.of("role", "system", "content", "You are a pastry chef."), OVEN);

        assertThat(job.number("result.added")).isEqualTo(1);
        assertThat(ann.found(SCOPE, "pastry chef")).noneMatch(text -> text.contains("pastry"));
    }

    @Test
    void nulBytesAndLoneSurrogatesAreCleanedNotFatal(User ann) {
        String broken = "The croissant\\u0000 recipe \\ud83d uses cold butter \\ud83e\\udd50";
        ann.job("/conversations", """
                {"scope": "repo:bakery", "session_id": "s\\u0000", "turns": [{"role": "user", "name": "A\\u0000", "content": "%s"}]}
                """.formatted(broken));
        ann.job("/memories", "{\"scope\": \"global\", \"content\": \"%s, says the memory\"}".formatted(broken));

        assertThat(ann.found(SCOPE, "croissant\0 recipe"))
                .isNotEmpty()
                .allSatisfy(text -> assertThat(text).contains("cold butter 🥐").doesNotContain("\0"));
    }

    @Test
    void turnSentAgainWithOtherContentIsAConflictButOneErasedOrRedactedIsNot(User ann, User bob) {
        String name = Markers.next();
        JsonNode day = Body.userTurn("We deploy on Tuesdays.").put("id", "day");
        JsonNode erased =
                Body.userTurn("My locker is next to " + name + " on the left.").put("id", "erased");
        JsonNode secret = Body.userTurn("Connect with postgres://app:s3cr3tPassw0rd@db/shop")
                .put("id", "secret");
        JsonNode changed = Body.userTurn("We deploy on Thursdays.").put("id", "day");
        assertThat(ann.converse("global", "resent", day, erased, secret).at("result.conflicts"))
                .isEmpty();
        Markers.erase(ann, "phrases", List.of(name));

        assertThat(ann.converse("global", "resent", day, erased, secret).at("result.conflicts"))
                .isEmpty();
        assertThat(ann.converse("global", "resent", changed, erased, secret).at("result.conflicts"))
                .hasToString("[\"day\"]");
        bob.job("/import", ann.get("/export").expect(200).body());
        assertThat(bob.converse("global", "resent", changed, erased, secret).at("result.conflicts"))
                .hasToString("[\"day\"]");
        assertThat(ann.converse("global", "twice", day, changed).at("result.conflicts"))
                .hasToString("[\"day\"]");
        assertThat(ann.cli()
                        .reading(Body.of("turns", List.of(changed)).toString())
                        .run("ingest", "--scope", "global", "--source", "api", "--session-id", "resent")
                        .out())
                .contains("with other content: day.");
        ann.post("/hooks/stop", Body.of("host", "codex", "scope", "global", "session_id", "s", "turns", List.of(day)))
                .expect(202);
        assertThat(ann.post(
                                "/hooks/stop",
                                Body.of(
                                        "host",
                                        "codex",
                                        "scope",
                                        "global",
                                        "session_id",
                                        "s",
                                        "turns",
                                        List.of(changed)))
                        .text("conflicts.0"))
                .isEqualTo("day");
    }

    private static List<Long> addedAndSkipped(Reply job) {
        return List.of(job.number("result.added"), job.number("result.skipped"));
    }

    private static JsonNode withId(JsonNode turn, String id) {
        return turn.<ObjectNode>deepCopy().put("id", id);
    }
}
