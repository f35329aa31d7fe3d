package dev.cairn.evals.blackbox;

import static dev.cairn.evals.blackbox.Claims.SCOPE;
import static dev.cairn.evals.blackbox.Claims.active;
import static dev.cairn.evals.blackbox.Markers.erase;
import static dev.cairn.evals.blackbox.Markers.lines;
import static dev.cairn.evals.harness.Body.assistantTurn;
import static dev.cairn.evals.harness.Body.userTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Mcp;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@BlackBox
@Tag(BlackBox.STANDALONE)
class ErasureIT {
    @Test
    void phraseGoesInAnyCaseAndAcrossPassagesWhileItsNeighboursStay(User ann) {
        String filler = "The harbour office opens late on market days. ".repeat(16);
        String longTurn = filler + "The safe word is Blue\n\nHERON, said the porter. " + filler;
        ann.converse(SCOPE, "s", userTurn("Call me blue heron. I drink green tea."), assistantTurn(longTurn));
        ann.remember(SCOPE, "The vault is guarded by the Blue Heron.", "key", "vault");
        ann.remember(SCOPE, "The vault is guarded by a dog.", "key", "vault");
        ann.remember("repo:other", "The mascot was chosen in spring.", "key", "blue-heron");
        ann.remember(SCOPE, "Herons nest by the blue lake.");

        Reply preview = erase(ann, "phrases", List.of("Blue Heron"), "dry_run", true);
        assertThat(preview.each("result.matches", "text"))
                .contains("blue heron", "Blue\n\nHERON", "The vault is guarded by a dog.");
        assertThat(preview.text("result.verified")).isEqualTo("false");
        assertThat(lines(ann, "s").get(1)).isEqualTo(longTurn);

        Reply receipt = erase(ann, "phrases", List.of("Blue Heron"));
        assertThat(receipt.text("result.verified")).as(receipt.body()).isEqualTo("true");
        assertThat(receipt.at("result.counts")).isEqualTo(preview.at("result.counts"));
        assertThat(Stream.of("memories", "versions", "turns").map(name -> receipt.number("result.counts." + name)))
                .containsExactly(2L, 3L, 2L);
        assertThat(receipt.at("result.not_reached").toString()).contains("Teammates", "logs", "LLM");
        assertThat(lines(ann, "s"))
                .containsExactly("Call me [erased]. I drink green tea.", longTurn.replace("Blue\n\nHERON", "[erased]"));
        assertThat(active(ann)).containsExactly("Herons nest by the blue lake.");
        assertThat(ann.found(SCOPE, "green tea")).contains("Call me [erased]. I drink green tea.");
        await().atMost(Stack.PATIENCE)
                .until(() -> ann.found(SCOPE, "favourite hot beverage", "legs", List.of("dense"))
                        .contains("Call me [erased]. I drink green tea."));
        assertThat(ann.mcp().call("memory_consistency_check").text("status")).isEqualTo("ok");
    }

    @Test
    void sendingTheConversationAgainBringsNothingBack(User ann) {
        ObjectNode said = userTurn("My locker code is plover-9931.");
        ann.converse(SCOPE, "s", said);
        ann.job("/conversations", Body.of("scope", SCOPE, "turns", List.of(said)));
        ObjectNode greeting = userTurn("Good morning.").put("id", "1");
        ann.converse(SCOPE, "piecemeal", greeting);
        ann.converse(SCOPE, "piecemeal", said.deepCopy().put("id", "2"));
        erase(ann, "phrases", List.of("plover-9931"));

        assertThat(ann.converse(SCOPE, "s", said, assistantTurn("Noted.")).number("result.added"))
                .isEqualTo(1);
        ann.job("/conversations", Body.of("scope", SCOPE, "turns", List.of(said, assistantTurn("Noted."))));
        ann.job(
                "/conversations",
                Body.of("scope", SCOPE, "source", "other", "session_id", "s", "turns", List.of(said)));

        ann.job(
                "/conversations",
                Body.of(
                        "scope",
                        SCOPE,
                        "source",
                        "other",
                        "session_id",
                        "piecemeal",
                        "turns",
                        List.of(greeting, said)));

        ann.converse(SCOPE, "s", said.deepCopy().put("id", "first"));
        ann.converse("repo:other", "s", said);
        ann.job("/conversations", Body.of("scope", "repo:third", "turns", List.of(said, assistantTurn("Fine."))));

        assertThat(ann.found("*", "locker code")).isNotEmpty().noneMatch(text -> text.contains("plover"));
    }

    @Test
    void memoryErasedByIdLeavesNothingInStoredReplies(User ann, Stack stack) throws Exception {
        String marker = Markers.next();
        long id = ann.remember(SCOPE, "The alarm word is " + marker + ".").number("result.memory_id");
        long other = ann.remember(SCOPE, "The shop closes at six.").number("result.memory_id");
        ObjectNode edit = Body.of("importance", 9);
        ann.header("Idempotency-Key", "edit")
                .patch("/memories/" + id, Body.of("tags", List.of(marker)))
                .expect(200);
        ann.header("Idempotency-Key", "other").patch("/memories/" + other, edit).expect(200);
        ann.mcp()
                .call(
                        "memory_publish",
                        "source_context_id",
                        id,
                        "request_id",
                        "publish",
                        "title",
                        "Alarm",
                        "summary",
                        "Say " + marker + " to stop it.");

        Reply receipt = erase(ann, "memory_ids", List.of(id));

        assertThat(receipt.text("result.verified")).isEqualTo("true");
        assertThat(receipt.number("result.counts.copies")).isEqualTo(1);
        assertThat(Markers.tablesHolding(marker, stack)).isEmpty();
        assertThat(ann.header("Idempotency-Key", "other")
                        .patch("/memories/" + other, edit)
                        .text("content"))
                .isEqualTo("The shop closes at six.");
    }

    @Test
    void sessionGoesWholeWithItsCardAndNotes(User ann) {
        List<JsonNode> talk =
                List.of(userTurn("We must never deploy /srv/heron on port 8443."), assistantTurn("Noted."));
        ann.converse(SCOPE, "gone", talk.toArray(JsonNode[]::new));
        ann.converse(SCOPE, "kept", userTurn("We deploy the shop on Tuesdays."));
        ann.mcp().call("memory_episode_pack", "scope", SCOPE, "session_id", "gone", "conversation_json", talk);
        ann.mcp().call("memory_wm_write", "scope", SCOPE, "session_id", "kept", "goal", "Ship the shop");
        assertThat(active(ann)).hasSize(1);
        assertThat(notes(ann, "kept")).contains("heron");

        Reply receipt = erase(ann, "session_ids", List.of("gone"));
        ann.converse(SCOPE, "gone", talk.toArray(JsonNode[]::new));

        assertThat(receipt.text("result.verified")).isEqualTo("true");
        assertThat(receipt.number("result.counts.turns")).isEqualTo(2);
        assertThat(active(ann)).isEmpty();
        assertThat(ann.found(SCOPE, "deploy")).containsExactly("We deploy the shop on Tuesdays.");
        assertThat(notes(ann, "gone")).doesNotContain("heron");
        assertThat(notes(ann, "kept")).contains("Ship the shop").doesNotContain("heron");
    }

    @Test
    void sentenceThatGoesWithItsMemoryLeavesCardsAndNotes(User ann, Stack stack) throws Exception {
        String marker = Markers.next();
        String said = "We must never deploy " + marker + " on port 8443.";
        List<JsonNode> talk = List.of(userTurn(said), userTurn("You must always run the linter."));
        ann.converse(SCOPE, "s", talk.toArray(JsonNode[]::new));
        ObjectNode claim = Claims.claim(said).put("content", "Never deploy " + marker + " on 8443.");
        ann.job(
                "/distillations/memories",
                Body.of("scope", SCOPE, "session_id", "s", "distilled_json", Claims.memories(claim)));
        String id = Claims.listed(ann, "active").text("items.0.id");
        ann.mcp().call("memory_episode_pack", "scope", SCOPE, "session_id", "s", "conversation_json", talk);
        assertThat(active(ann)).hasSize(2);

        assertThat(erase(ann, "memory_ids", List.of(id)).text("result.verified"))
                .isEqualTo("true");

        assertThat(Markers.tablesHolding(marker, stack)).isEmpty();
        assertThat(notes(ann, "s")).contains("always run the linter");
    }

    @Test
    void erasureKeepsToTheCallersRights(User ann, User bob) {
        String team = ann.team();
        ann.admit(team, bob, "reader");
        String fact = "The launch is called Nightjar.";
        long shared = ann.remember(SCOPE, fact, "space", team).number("result.memory_id");
        long own = ann.remember(SCOPE, fact).number("result.memory_id");
        ann.remember("repo:other", fact);
        bob.remember(SCOPE, fact);
        ObjectNode phrase = Body.of("phrases", List.of("nightjar"));

        bob.post("/erasures", Body.of("memory_ids", List.of(shared))).problem(403);
        bob.post("/erasures", Body.of("memory_ids", List.of(own))).problem(404);
        bob.post("/erasures?space=" + team, phrase).problem(403);
        ann.withToken("read_only", true).post("/erasures", phrase).problem(403);
        assertThat(bob.job("/erasures", phrase).number("result.counts.memories"))
                .isEqualTo(1);
        assertThat(active(ann)).hasSize(2);

        bob.remember(SCOPE, fact);
        User bound = ann.withToken("scopes", List.of("repo:other"));
        bound.post("/erasures", phrase.deepCopy().put("scope", SCOPE)).problem(403);
        assertThat(bound.job("/erasures", phrase).number("result.counts.memories"))
                .isEqualTo(1);
        assertThat(erase(ann, "phrases", List.of("nightjar"), "scope", "global").number("result.counts.memories"))
                .isZero();
        assertThat(ann.job("/erasures", phrase).number("result.counts.memories"))
                .isEqualTo(2);
        assertThat(active(bob)).containsExactly(fact);
    }

    @Test
    void agentErasesThroughTheCoreToolButNotWhatAPersonDecided(User ann) {
        ann.remember(SCOPE, "The old office is at Wren Lane.", "key", "office");
        ann.patch("/memories/office", Body.of("content", "The new office is at Wren Lane."))
                .expect(200);
        ann.remember(SCOPE, "The wifi is named Goldcrest.");
        Mcp mcp = ann.agent().mcp(Mcp.Transport.STREAMABLE_HTTP, "?tools=core");

        Mcp.Result forgotten = mcp.call("memory_forget_request", "phrases", List.of("goldcrest"));
        Reply refused = ann.agent().post("/erasures?wait=60", Body.of("phrases", List.of("wren lane")));

        assertThat(ann.get("/jobs/" + forgotten.text("job_id") + "?wait=60").number("result.counts.memories"))
                .isEqualTo(1);
        assertThat(refused.text("error.code")).isEqualTo("person_required");
        assertThat(active(ann)).containsExactly("The new office is at Wren Lane.");
    }

    @Test
    void descriptionWithoutAnLlmGivesCandidatesToConfirm(User ann) {
        ann.converse(SCOPE, "s", userTurn("My home address is 12 Elm Street."), userTurn("The build uses Gradle."));
        ann.remember(SCOPE, "The user's home address is on Elm Street.");

        assertThat(ann.cli()
                        .run("forget", "--about", "my home address")
                        .expect(1)
                        .out())
                .contains("--candidate ID")
                .doesNotContain("candidate_ids");
        Reply asked = erase(ann, "description", "my home address");
        assertThat(asked.text("result.status")).isEqualTo("needs_confirmation");
        assertThat(active(ann)).hasSize(1);
        assertThat(ann.get("/jobs/" + asked.text("job_id")).body()).doesNotContain("Elm", "address");
        List<String> ids = asked.at("result.candidates")
                .valueStream()
                .filter(candidate -> candidate.path("text").asText().contains("Elm"))
                .map(candidate -> candidate.path("id").asText())
                .toList();

        assertThat(ann.cli()
                        .run("forget", "--candidate", String.join(",", ids))
                        .expect(0)
                        .out())
                .contains("memories 1", "Verified");
        assertThat(lines(ann, "s")).containsExactly("[erased]", "The build uses Gradle.");
        assertThat(ann.post(
                                "/erasures",
                                Body.of(
                                        "candidate_ids",
                                        ids.stream()
                                                .filter(id -> id.startsWith("t"))
                                                .toList()))
                        .text("code"))
                .isEqualTo("candidate_changed");
    }

    @Test
    void badRequestNamesItsCause(User ann) {
        assertThat(ann.post("/erasures", Body.of("scope", SCOPE)).problem(400)).contains("phrases");
        assertThat(ann.post("/erasures", Body.of("phrases", List.of("a"))).problem(400))
                .contains("3 letters");
        assertThat(ann.post("/erasures", "{\"phrases\": [null]}").problem(400)).contains("blank");
        assertThat(ann.post("/erasures", Body.of("candidate_ids", List.of("7"))).problem(400))
                .contains("m12");
        assertThat(ann.post("/erasures", Body.of("session_ids", List.of("none")))
                        .problem(404))
                .contains("session");
        ann.post("/compactions", Body.of()).problem(403);
    }

    @Test
    void compactingClearsTheBytesFromPostgresFiles(User ann, Stack stack) throws IOException {
        String marker = Markers.next();
        String kept = Markers.next();
        ann.converse(SCOPE, "s", userTurn("The alarm word is " + marker + ", and the door word is " + kept + "."));
        ann.remember(SCOPE, "The alarm word is " + marker + ".", "key", marker, "tags", List.of(marker));
        // Analysing puts the key and the tag among the planner's samples.
        stack.admin().job("/compactions", Body.of());
        erase(ann, "phrases", List.of(marker));
        Path data = stack.home().resolve("postgres");
        assertThat(Markers.filesHolding(marker, data))
                .anyMatch(file -> file.startsWith("base"))
                .anyMatch(file -> file.startsWith("pg_wal"));

        stack.cli().run("forget", "--compact").expect(0);

        assertThat(Markers.filesHolding(marker, data)).isEmpty();
        assertThat(ann.found(SCOPE, kept)).hasSize(1);
    }

    private static String notes(User user, String session) {
        return user.get("/working-memory?scope=" + SCOPE + "&session_id=" + session)
                .body();
    }
}
