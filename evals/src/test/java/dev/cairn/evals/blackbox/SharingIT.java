package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@BlackBox
@Tag(BlackBox.STANDALONE)
class SharingIT {
    private static final String SCOPE = Claims.SCOPE;
    private static final String TUESDAYS = "Releases go out on Tuesdays.";
    private static final String FRIDAYS = "Releases go out on Fridays.";
    private static final String NO_FLOATS = "Money is never stored as a float.";

    private User ann;
    private User bob;
    private String team;

    @BeforeEach
    void bobAdmitsAnn(User writer, User admin) {
        ann = writer;
        bob = admin;
        team = bob.team();
        bob.admit(team, ann, "writer");
    }

    @Test
    void thePreviewSaysHowAQuoteBecomesSomethingToShare() {
        ann.converse(SCOPE, "s", Body.userTurn("We decided to use PostgreSQL for the orders table."));

        assertThat(ann.cli().run("share", SCOPE, "--to", team).expect(0).out())
                .contains("would get 0 memories", "cairn brief --scope " + SCOPE + " --ids", "cairn brief confirm ID");

        String quote = ann.get("/brief?scope=" + SCOPE).text("statements.0.id");
        ann.cli().run("brief", "confirm", quote).expect(0);
        assertThat(ann.cli().run("share", SCOPE, "--to", team).expect(0).out()).contains("would get 1 memory");
    }

    @Test
    void afterAPreviewTheTeamGetsPresentAndFutureDecisionsAndNothingElse() {
        ann.converse(SCOPE, "private", Body.userTurn("Between us, the walrus insists: " + TUESDAYS));
        Object distilled = Claims.memories(Claims.claim(TUESDAYS, "kind", "decision"));
        ann.job(
                "/distillations/memories",
                Body.of("scope", SCOPE, "session_id", "private", "distilled_json", distilled));
        ann.remember(SCOPE, "I like dark themes in the editor.", "kind", "preference");
        ann.remember("repo:other", "Logs are kept for a week.", "kind", "decision");

        assertThat(ann.cli().run("share", SCOPE, "--to", team).expect(0).out())
                .contains(TUESDAYS)
                .doesNotContain("dark themes", "Logs are kept");
        assertThat(teamHas()).isEmpty();
        assertThat(ann.cli()
                        .run("share", SCOPE, "--to", team, "--yes")
                        .expect(0)
                        .out())
                .contains("1 copied");
        ann.remember(SCOPE, NO_FLOATS, "kind", "constraint", "tier", "pinned");

        assertThat(teamHas()).containsExactlyInAnyOrder(TUESDAYS, NO_FLOATS);
        Reply found = bob.search("*", "When do releases go out?");
        assertThat(found.text("hits.0.space")).isEqualTo(team);
        assertThat(found.text("hits.0.author")).isEqualTo(ann.name());
        String byline = "space=\"" + team + "\" author=\"" + ann.name() + "\"";
        assertThat(found.text("block")).contains(byline);
        assertThat(found.body()).doesNotContain("walrus", "private");
        assertThat(context(bob)).contains(byline, NO_FLOATS);
        assertThat(context(ann)).containsOnlyOnce(NO_FLOATS).doesNotContain(team);
        assertThat(ann.search(SCOPE, "releases").each("hits", "space")).containsOnly("personal");
        assertThat(ann.found(SCOPE, "releases", "space", team)).containsExactly(TUESDAYS);
    }

    @Test
    void copiesFollowTheirSource() {
        share();
        decide(TUESDAYS);
        assertThat(teamHas()).containsExactly(TUESDAYS);
        String copy = bob.get("/memories/release").text("id");

        edit("content", FRIDAYS);
        assertThat(teamHas()).containsExactly(FRIDAYS);
        assertThat(bob.get("/memories/release").text("id")).isEqualTo(copy);

        edit("status", "archived");
        assertThat(teamHas()).isEmpty();
        assertThat(bob.get("/memories/" + copy).text("status")).isEqualTo("archived");
        ann.post("/memories/release/restore", Body.of()).expect(200);
        assertThat(teamHas()).containsExactly(FRIDAYS);

        edit("kind", "preference");
        assertThat(teamHas()).isEmpty();
        edit("kind", "decision");
        assertThat(teamHas()).containsExactly(FRIDAYS);

        ann.delete("/memories/release").expect(200);
        assertThat(teamHas()).isEmpty();
    }

    @Test
    void aCopyBeginsAndExpiresWhenItsSourceDoes() {
        share();
        Instant soon = Instant.now().plusSeconds(1);
        ann.remember(SCOPE, NO_FLOATS, "kind", "constraint", "valid_from", soon);
        assertThat(teamHas()).containsExactly(NO_FLOATS);

        decide(TUESDAYS);
        assertThat(teamHas()).hasSize(2);
        edit("expires_at", Instant.now().plusSeconds(1));
        await().atMost(Stack.PATIENCE).untilAsserted(() -> assertThat(teamHas()).containsExactly(NO_FLOATS));
    }

    @Test
    void aConflictWithATeammateWaitsInTheTeamsQueue() {
        String theirs = "The staging database listens on port 5432.";
        bob.remember(SCOPE, FRIDAYS, "key", "release", "space", team);
        bob.remember(SCOPE, theirs, "space", team);
        bob.remember(SCOPE, NO_FLOATS, "space", team);
        decide(TUESDAYS);
        ann.remember(SCOPE, theirs.replace("5432", "5433"), "kind", "decision");
        ann.remember(SCOPE, NO_FLOATS, "kind", "constraint");

        assertThat(share().number("result.outcomes.queued_for_review")).isEqualTo(2);
        share();

        assertThat(teamHas()).containsExactlyInAnyOrder(FRIDAYS, theirs, NO_FLOATS);
        Reply queue = bob.get("/reviews?space=" + team);
        assertThat(queue.each("items", "code")).containsExactly("share_conflict", "share_conflict");
        resolve(queue.text("items.0.id"), "approve");
        resolve(queue.text("items.1.id"), "discard");
        share();
        assertThat(teamHas()).containsExactlyInAnyOrder(TUESDAYS, theirs, NO_FLOATS);
        assertThat(bob.get("/reviews").at("items")).isEmpty();
    }

    @Test
    void aTeammatesEditOfACopyIsNeverOverwritten() {
        String edited = "Releases go out on Tuesdays, after the smoke test.";
        decide(TUESDAYS);
        share();
        bob.patch("/memories/release", Body.of("content", edited)).expect(200);
        assertThat(ann.found(SCOPE, "releases")).containsExactlyInAnyOrder(TUESDAYS, edited);

        edit("content", FRIDAYS);
        assertThat(teamHas()).containsExactly(edited);
        assertThat(bob.get("/reviews").each("items", "code")).containsExactly("share_conflict");

        ann.delete("/memories/release").expect(200);
        assertThat(teamHas()).containsExactly(edited);
        assertThat(bob.get("/reviews").each("items", "code")).containsExactly("source_withdrawn");
    }

    @Test
    void aCopyThatTheTeamErasedIsNotGivenAgainUntilItsWordsChange() {
        decide(TUESDAYS);
        share();
        Markers.erase(bob, "phrases", List.of("on Tuesdays"), "space", team);

        edit("importance", 9);
        share();
        assertThat(teamHas()).isEmpty();

        edit("content", FRIDAYS);
        assertThat(teamHas()).containsExactly(FRIDAYS);
    }

    @Test
    void erasingASourceTakesTheTeamsMemoryThatAdoptedItsWords() {
        bob.remember(SCOPE, FRIDAYS, "key", "release", "space", team);
        decide(TUESDAYS);
        String source = ann.get("/memories?space=personal").text("items.0.id");
        share();
        resolve(bob.get("/reviews").text("items.0.id"), "approve");
        assertThat(teamHas()).containsExactly(TUESDAYS);

        Markers.erase(ann, "memory_ids", List.of(source));

        assertThat(bob.get("/memories?space=" + team).at("items")).isEmpty();
    }

    @Test
    void anAgentCannotEraseATeammatesEditThroughItsSource() {
        decide(TUESDAYS);
        String source = ann.get("/memories/release").text("id");
        share();
        bob.patch("/memories/release", Body.of("content", FRIDAYS)).expect(200);

        Reply refused = ann.agent().post("/erasures?wait=60", Body.of("memory_ids", List.of(source)));

        assertThat(refused.text("error.code")).isEqualTo("person_required");
        assertThat(bob.get("/memories/release").text("content")).isEqualTo(FRIDAYS);
    }

    @Test
    void sharingEndsWithTheRightToWriteOrWhenItIsStopped() {
        decide(TUESDAYS);
        share();

        bob.admit(team, ann, "reader");
        edit("content", FRIDAYS);
        assertThat(ann.get("/shares").at("items")).isEmpty();
        assertThat(teamHas()).containsExactly(TUESDAYS);
        ann.post("/shares", Body.of("scope", SCOPE, "to", team)).expect(403);

        bob.admit(team, ann, "writer");
        ann.agent().post("/shares", Body.of("scope", SCOPE, "to", team)).expect(403);
        ann.post("/shares", Body.of("scope", SCOPE, "to", "public")).expect(400);
        String id = share().text("result.share_id");
        assertThat(teamHas()).containsExactly(FRIDAYS);
        assertThat(ann.get("/shares").number("items.0.copies")).isEqualTo(1);
        bob.delete("/shares/" + id).expect(404);

        bob.remember(SCOPE, FRIDAYS, "key", "bobs-own", "space", team);
        assertThat(bob.job("/evolve/runs", Body.of("space", team)).each("result.proposals", "kind"))
                .doesNotContain("merge");

        ann.cli().run("share", SCOPE, "--to", team, "--withdraw").expect(0);
        ann.remember(SCOPE, NO_FLOATS, "kind", "constraint");
        assertThat(teamHas()).hasSize(1);
        assertThat(bob.get("/memories?space=" + team).each("items", "key")).containsExactly("bobs-own");
    }

    @Test
    void aTurnInATeamSpaceNamesWhoSentIt() {
        for (User sender : List.of(ann, bob)) {
            Object turn = Body.userTurn("The pager rang for " + sender.name()).put("id", sender.name());
            sender.job(
                    "/conversations",
                    Body.of("scope", SCOPE, "space", team, "session_id", sender.name(), "turns", List.of(turn)));
        }

        Reply found = bob.search(SCOPE, "pager rang");

        assertThat(found.at("hits"))
                .hasSize(2)
                .allSatisfy(hit -> assertThat(hit.get("text").asText())
                        .endsWith(hit.get("author").asText()));
        assertThat(found.text("block")).contains("author=\"" + ann.name(), "author=\"" + bob.name());
    }

    private Reply share() {
        return ann.job("/shares", Body.of("scope", SCOPE, "to", team));
    }

    private void decide(String content) {
        ann.remember(SCOPE, content, "kind", "decision", "key", "release");
    }

    private void edit(String field, Object value) {
        ann.patch("/memories/release", Body.of(field, value)).expect(200);
    }

    private void resolve(String item, String action) {
        bob.post("/reviews/" + item + "/resolution", Body.of("action", action)).expect(200);
    }

    /** The team's active memories, once Ann's changes have been followed. */
    private List<String> teamHas() {
        ann.get("/jobs").each("items", "job_id").forEach(id -> ann.succeeded(ann.get("/jobs/" + id + "?wait=60")));
        return bob.get("/memories?space=" + team).each("items", "content");
    }

    private static String context(User user) {
        return user.post("/context", Body.of("scope", SCOPE, "query", "money float"))
                .text("block");
    }
}
