package dev.cairn.evals.blackbox;

import static dev.cairn.evals.blackbox.Claims.SCOPE;
import static dev.cairn.evals.blackbox.Claims.active;
import static dev.cairn.evals.blackbox.Markers.erase;
import static dev.cairn.evals.blackbox.Markers.lines;
import static dev.cairn.evals.harness.Body.assistantTurn;
import static dev.cairn.evals.harness.Body.userTurn;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Mcp;
import dev.cairn.evals.harness.PlainVisitor;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** An erasure takes what was meant: no more, and the turns that arrive late too. */
@BlackBox
@Tag(BlackBox.STANDALONE)
class ErasureBoundsIT {
    private static final List<String> HERON = List.of("Blue Heron");
    private static final String SIGHTING = "A Blue Heron flew by.";

    @Test
    void agentsWideErasureWaitsHidesNothingAndTakesOnlyWhatItShowed(User ann, Stack stack) {
        sightings(ann, 12);
        Mcp.Result asked = ann.agent().mcp().call("memory_forget_request", "phrases", HERON);
        String request = ann.get("/jobs/" + asked.text("job_id") + "?wait=60").text("result.forget_request_id");

        assertThat(lines(ann, "log")).allMatch(line -> line.contains("Blue Heron"));
        assertThat(ann.found(SCOPE, "heron")).isNotEmpty();
        assertThat(ann.cli().run("forget", "--pending").expect(0).out()).contains("an agent asks", "turns 12");
        assertThat(PlainVisitor.of(ann, stack)
                        .get("/review/forgetting")
                        .expect(200)
                        .body())
                .contains("An agent asked to erase", "Blue Heron number 11");
        ann.agent()
                .post("/forget-requests/" + request + "/confirmation", Body.of())
                .problem(403);
        ann.agent()
                .post("/erasures/" + asked.text("job_id") + "/confirmation", Body.of())
                .problem(403);

        ann.converse(SCOPE, "later", userTurn(SIGHTING));
        ann.remember(SCOPE, SIGHTING);
        Reply receipt = ann.job("/forget-requests/" + request + "/confirmation", Body.of());

        assertThat(lines(ann, "log")).noneMatch(line -> line.contains("Heron"));
        assertThat(lines(ann, "later")).containsExactly(SIGHTING);
        assertThat(active(ann)).containsExactly(SIGHTING);
        assertThat(receipt.text("result.verified")).isEqualTo("false");
        assertThat(receipt.number("result.remaining.turns")).isOne();
        assertThat(ann.get("/forget-requests").at("items")).isEmpty();
    }

    @Test
    void teammatesWordsGoOnlyWhenAPersonNamesTheSpace(User ann, User bob, Stack stack) {
        String team = ann.team();
        ann.admit(team, bob, "writer");
        String bobs = bob.remember(SCOPE, "The mascot is a Blue Heron.", "space", team)
                .text("result.memory_id");
        bob.job(
                "/conversations",
                Body.of("scope", SCOPE, "space", team, "session_id", "b", "turns", List.of(userTurn(SIGHTING))));
        ann.remember("repo:other", "Our Blue Heron release is in May.", "space", team);
        ann.remember(SCOPE, SIGHTING);

        Reply byAgent = erase(ann.agent(), "phrases", HERON);
        assertThat(byAgent.number("result.counts.memories")).isOne();
        assertThat(byAgent.number("result.elsewhere." + team + ".memories")).isEqualTo(2);
        assertThat(PlainVisitor.of(ann, stack)
                        .get("/conversations/erasures/" + byAgent.text("job_id"))
                        .expect(200)
                        .body())
                .contains("Matches remain in the space", "Memories: 2");
        String request = erase(ann.agent(), "phrases", HERON, "space", team).text("result.forget_request_id");
        ann.delete("/forget-requests/" + request).expect(204);
        assertThat(ann.post("/erasures", Body.of("memory_ids", List.of(bobs))).problem(400))
                .contains(team);

        assertThat(ann.cli().run("forget", "Blue Heron").expect(1).out())
                .contains(
                        "Erased: memories 1", "remain in space " + team + " (memories 1, turns 1)", "Verified in part");
        assertThat(bob.found(SCOPE, "heron")).containsExactlyInAnyOrder("The mascot is a Blue Heron.", SIGHTING);

        ann.cli().run("forget", "Blue Heron", "--space", team).expect(0);
        assertThat(bob.found(SCOPE, "heron")).noneMatch(text -> text.contains("Heron"));
    }

    @Test
    void commandErasesAWideMatchOnlyWithConsent(User ann) {
        sightings(ann, 12);

        assertThat(ann.cli().run("forget", "Blue Heron").expect(1).out()).contains("Would erase", "turns 12");
        assertThat(lines(ann, "log")).allMatch(line -> line.contains("Blue Heron"));

        ann.cli().run("forget", "Blue Heron", "--yes").expect(0);
        assertThat(lines(ann, "log")).noneMatch(line -> line.contains("Heron"));
    }

    @Test
    void ambiguousSessionIsRefusedAndItsPreviewSparesLaterTurns(User ann) {
        ann.converse(SCOPE, "standup", userTurn("The awning is striped."));
        ann.converse("repo:till", "standup", userTurn("The drawer sticks."));

        assertThat(ann.post("/erasures", Body.of("session_ids", List.of("standup")))
                        .problem(409))
                .contains(SCOPE, "repo:till", "source api");

        String preview = erase(ann, "session_ids", List.of("standup"), "scope", SCOPE, "dry_run", true)
                .text("job_id");
        ann.converse(SCOPE, "standup", userTurn("The awning is torn.").put("id", "2"));
        ann.job("/erasures/" + preview + "/confirmation", Body.of());

        assertThat(ann.found(SCOPE, "awning")).containsExactly("The awning is torn.");
        assertThat(ann.found("repo:till", "drawer")).containsExactly("The drawer sticks.");
        ann.post("/erasures/" + preview + "/confirmation", Body.of()).problem(409);
    }

    @Test
    void lateTurnsAreCleanedAndLaterExchangesAreKept(User ann, Stack stack) throws Exception {
        String marker = Markers.next();
        String before = Instant.now().minusSeconds(5).toString();
        erase(ann, "phrases", List.of(marker));

        ann.converse(SCOPE, "old", userTurn("The word is " + marker + ".").put("at", "2024-01-01"));
        ann.converse(
                SCOPE, "s", userTurn("Lose " + marker + ".").put("at", before).put("id", "1"));
        ann.converse(
                SCOPE,
                "s",
                Body.of("id", "2", "role", "tool", "name", "exec", "content", "gone: " + marker),
                assistantTurn(marker + " is gone.").put("id", "3"));
        assertThat(Markers.tablesHolding(marker, stack)).isEmpty();
        ann.converse(SCOPE, "s", userTurn("The word is " + marker + " again.").put("id", "4"));

        assertThat(lines(ann, "s"))
                .containsExactly(
                        "Lose [erased].", "gone: [erased]", "[erased] is gone.", "The word is " + marker + " again.");
    }

    @Test
    void exchangeWithoutTimesThatAskedToEraseAMemoryIsCleaned(User ann) {
        ann.remember(SCOPE, "The user lives at 12 Elm Street.", "key", "home");
        erase(ann, "memory_ids", List.of("home"));

        ann.converse(
                SCOPE,
                "s",
                userTurn("Forget my address."),
                assistantTurn("I no longer know about 12 Elm Street."),
                userTurn("Delete the bakery at 12 Elm Street from the map."));

        assertThat(lines(ann, "s"))
                .containsExactly(
                        "Forget my address.",
                        "I no longer know about [erased].",
                        "Delete the bakery at 12 Elm Street from the map.");
    }

    @Test
    void otherFormsOfANameAreCandidatesAndTheErasureIsNotVerified(User ann) {
        ann.converse(SCOPE, "s", userTurn("Анна пришла."), userTurn("Я звонил Анне."));

        Reply receipt = erase(ann, "phrases", List.of("Анна"));

        assertThat(receipt.text("result.verified")).isEqualTo("false");
        assertThat(receipt.each("result.candidates", "text")).containsExactly("Анне");
        ann.cli()
                .run("forget", "--candidate", receipt.text("result.candidates.0.id"))
                .expect(0);
        assertThat(lines(ann, "s")).containsExactly("[erased] пришла.", "Я звонил [erased].");
    }

    @Test
    void wordsRunTogetherGoTooAndDoNotComeBack(User ann, Stack stack) throws Exception {
        ann.converse(SCOPE, "s", userTurn("The codename is GreyOwl."), userTurn("The Grey Owl it is."));
        ann.remember(SCOPE, "The settings are in myGreyOwlConfig.");

        assertThat(ann.cli().run("forget", "Grey Owl").expect(0).out()).contains("Verified: a second scan");
        ann.converse(SCOPE, "old", userTurn("Try greyowl or GreyOwl.").put("at", "2024-01-01"));

        assertThat(lines(ann, "s")).containsExactly("The codename is [erased].", "The [erased] it is.");
        assertThat(lines(ann, "old")).containsExactly("Try [erased] or [erased].");
        assertThat(Markers.tablesHolding("greyowl", stack)).isEmpty();
    }

    @Test
    void commandSaysHowItEndedWhenCandidatesAreKept(User ann) {
        ann.converse(SCOPE, "s", userTurn("The host is tan.fox now."), userTurn("Tan Fox it is."));

        var run = ann.cli().run("forget", "Tan Fox").expect(1);

        assertThat(run.out()).contains("Erased: ", "tan.fox", "NOT verified: the candidates above", "Out of reach:");
        assertThat(run.err()).contains("the exit code is 1: the candidates above");
    }

    @Test
    void aTeamsScopeCountsAgainstErasingAllOfOneOnlyWhileItHoldsSomething(User ann) {
        String team = ann.team();
        String teams = ann.remember(SCOPE, SIGHTING, "space", team).text("result.memory_id");
        ann.remember(SCOPE, "The awning is striped.");
        String[] everything = {"forget", "--scope", SCOPE, "--everything", "--yes"};

        var run = ann.cli().run(everything).expect(1);
        assertThat(run.out()).contains("Verified in part", "--space " + team).doesNotContain("Verified:");
        assertThat(run.err()).contains("the exit code is 1: space " + team + " still holds matches");

        ann.cli().run("forget", "--memory", teams).expect(0);
        ann.remember(SCOPE, "The awning is torn.");
        assertThat(ann.cli().run(everything).expect(0).out())
                .contains("Erased: memories 1", "Verified: a second scan")
                .doesNotContain("remain");
    }

    @Test
    void largeTurnsGoInSeveralParts(User ann) {
        // White space makes a turn large without making work for the index.
        String large = SIGHTING + " ".repeat(900_000);
        IntStream.range(0, 5).forEach(n -> ann.converse(SCOPE, "s" + n, userTurn(large + n)));

        Reply receipt = erase(ann, "phrases", HERON);

        assertThat(receipt.text("result.verified")).isEqualTo("true");
        assertThat(receipt.number("result.counts.turns")).isEqualTo(5);
    }

    private static void sightings(User user, int count) {
        user.converse(
                SCOPE,
                "log",
                IntStream.range(0, count)
                        .mapToObj(n -> userTurn("Blue Heron number " + n + " flew by."))
                        .toArray(JsonNode[]::new));
    }
}
