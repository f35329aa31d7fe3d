package dev.cairn.evals.blackbox;

import static dev.cairn.evals.harness.Body.assistantTurn;
import static dev.cairn.evals.harness.Body.userTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Locator;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Browser;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.ScriptedLlm;
import dev.cairn.evals.harness.ScriptedLlm.Answer;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What summaries are made from and when they go. The LLM repeats what it is given, so that this shows; it leaves out
 * the speakers' labels, which the gate would take for forged roles. */
@BlackBox
@Order(BlackBox.WITH_LLM)
@Tag(BlackBox.STANDALONE)
class SummariesIT {
    private static final String PROJECT = "repo:shop";
    private static final String FACT = "The staging database listens on port 5433.";
    private static final String RESTATED = "the staging database is listening on port 5433";
    private static final String ECHO = "In short, ";

    @BeforeAll
    static void useLlm(Stack stack) {
        ScriptedLlm.on(stack);
    }

    @BeforeEach
    void script(Stack stack) {
        ScriptedLlm.on(stack)
                .when(
                        request -> request.asksFor("summary"),
                        request -> Answer.of(Body.of(
                                "summary",
                                ECHO + request.json().path("lines").toString().replaceAll("(user|assistant): ", ""))));
    }

    @Test
    void summariesAreServedInContextAndLeaveWithTheirSource(User ann) {
        ann.converse(
                PROJECT,
                "s1",
                userTurn("We settled on <b>double-entry</b> bookkeeping for the ledger rewrite."),
                assistantTurn("I will draft the journal schema next."));
        ann.remember(PROJECT, "Amounts are stored as integer cents.", "key", "amounts");
        String rounding =
                ann.remember(PROJECT, "Rounding follows the banker's rule.").text("result.memory_id");

        assertThat(evolve(ann, PROJECT).each("result.proposals", "kind"))
                .containsExactly("session_summary", "project_summary");
        assertThat(summary(ann)).contains("integer cents", "banker", "&lt;b&gt;double-entry");
        assertThat(ann.get("/memories?kind=summary&scope=" + PROJECT).at("items"))
                .hasSize(2);
        assertThat(ann.search(PROJECT, "integer cents").body()).doesNotContain(ECHO);
        assertThat(evolve(ann, PROJECT).at("result.proposals")).isEmpty();

        ann.remember(PROJECT, "Amounts are stored as decimals.", "key", "amounts");
        assertThat(summary(ann)).doesNotContain("integer cents").contains("double-entry");
        evolve(ann, PROJECT);
        assertThat(summary(ann)).contains("decimals", "banker").doesNotContain("integer cents");

        ann.delete("/memories/" + rounding);
        assertThat(summary(ann)).doesNotContain("banker");
        Instant expiry = Instant.now().plusSeconds(3600).truncatedTo(ChronoUnit.SECONDS);
        ann.remember(PROJECT, "The books are frozen for the audit.", "expires_at", expiry);
        evolve(ann, PROJECT);
        assertThat(summary(ann)).contains("decimals", "frozen").doesNotContain("banker");
        assertThat(ann.get("/memories?kind=summary&scope=" + PROJECT).text("items.0.expires_at"))
                .isEqualTo(expiry.toString());
    }

    @Test
    void noQueryIsReplayedForASummary(User ann) {
        ann.remember("global", FACT, "key", "a");
        ann.remember("global", RESTATED, "key", "b");
        ann.converse(PROJECT, "s1", userTurn("We settled on the staging database for the ledger rewrite."));
        ann.found(PROJECT, "staging database");
        // The merge's check shows when the query has been recorded.
        await().atMost(Stack.PATIENCE)
                .until(() -> ann.get(first(ann.job("/evolve/runs", Body.of("scope", "global", "dry_run", true))))
                        .body()
                        .contains("queries replayed: 1"));

        Reply summary = ann.get(first(evolve(ann, PROJECT)));
        assertThat(summary.text("status")).isEqualTo("promoted");
        assertThat(summary.each("checks", "detail")).contains("There was no query that it could affect.");
    }

    @Test
    void erasedTextLeavesTheSummariesAndNoRollbackBringsItBack(User ann) {
        ann.converse(
                PROJECT,
                "talk",
                userTurn("The gate code word is xylophone until harvest."),
                userTurn("Milking starts before sunrise in winter."));
        ann.remember(PROJECT, "The shed opens to the word xylophone.", "key", "a");
        ann.remember(PROJECT, "the shed opens to the word xylophone", "key", "b");
        List<String> proposals = evolve(ann, PROJECT).each("result.proposals", "id");
        assertThat(summary(ann)).contains("xylophone");

        assertThat(ann.job("/erasures", Body.of("phrases", List.of("xylophone")))
                        .text("result.verified"))
                .isEqualTo("true");

        assertThat(summary(ann)).doesNotContain("xylophone");
        assertThat(proposals)
                .hasSize(3)
                .allSatisfy(id -> assertThat(ann.post("/proposals/" + id + "/rollback?wait=60", Body.of())
                                .text("error.code"))
                        .isEqualTo("changed_since"));
        evolve(ann, PROJECT);
        assertThat(summary(ann) + ann.get("/proposals").body())
                .contains("Milking")
                .doesNotContain("xylophone");
    }

    @Test
    void aSummaryLeavesOutOnlyTheSentenceThatADeletedMemoryQuotes(User ann) {
        ann.converse(
                PROJECT,
                "talk",
                userTurn("The gate code is a xylophone. We decided to move the herd to the north field in May."));
        ann.job(
                "/distillations/memories",
                Body.of(
                        "scope",
                        PROJECT,
                        "session_id",
                        "talk",
                        "distilled_json",
                        Claims.memories(Claims.claim("The gate code is a xylophone."))));
        String id = Claims.listed(ann, "active").text("items.0.id");
        ann.delete("/memories/" + id);

        evolve(ann, PROJECT);

        assertThat(ann.get("/memories?kind=summary").body())
                .contains("north field")
                .doesNotContain("xylophone");
    }

    @Test
    void sessionWhoseTurnsWerePurgedStillTakesItsMemoriesAndSummary(User ann, Stack stack) throws Exception {
        String marker = Markers.next();
        String rule = "Invoices are numbered by calendar year.";
        ann.converse(PROJECT, "old", userTurn(rule), userTurn("We settled on the auditor called " + marker + "."));
        ann.job(
                "/distillations/memories",
                Body.of("scope", PROJECT, "session_id", "old", "distilled_json", Claims.memories(Claims.claim(rule))));
        ann.remember(PROJECT, "The shop closes at six.");
        ann.job("/evolve/runs", Body.of("scope", PROJECT));
        ann.job("/archive/purges", Body.of("scope", PROJECT));
        assertThat(Claims.listed(ann, "active").each("items", "content")).contains(rule);
        assertThat(Markers.tablesHolding(marker, stack)).isNotEmpty();

        assertThat(ann.job("/erasures", Body.of("session_ids", List.of("old"))).text("result.verified"))
                .isEqualTo("true");

        assertThat(Claims.listed(ann, "active").each("items", "content")).containsExactly("The shop closes at six.");
        assertThat(Markers.tablesHolding(marker, stack)).isEmpty();
    }

    @Test
    void aSummaryThatAnOpeningGaveCanBeMarkedAsUnhelpful(User ann) {
        ann.converse(PROJECT, "s1", userTurn("We settled on double-entry bookkeeping for the ledger rewrite."));
        evolve(ann, PROJECT);
        Object hook = Body.of("host", "codex", "scope", PROJECT, "session_id", "s2");
        assertThat(ann.post("/hooks/start", hook).text("block")).contains("of=\"session\"");
        ann.post(
                        "/hooks/stop",
                        Body.of(
                                "host",
                                "codex",
                                "scope",
                                PROJECT,
                                "session_id",
                                "s2",
                                "turns",
                                List.of(userTurn("Hello."))))
                .expect(202);

        Browser browser = Browser.of(ann, "/");
        browser.unfold("Cairn gave it");
        browser.main()
                .locator(".given li", new Locator.LocatorOptions().setHasText("Summary"))
                .last()
                .getByText("Did not help")
                .click();
        browser.notice().locator(".toast").waitFor();

        assertThat(ann.post("/hooks/start", hook).text("block"))
                .contains("user: We settled")
                .doesNotContain("of=\"session\"");
    }

    @Test
    void rollingBackTakesTheSummariesAway(User ann) {
        ann.converse(PROJECT, "s1", userTurn("We settled on double-entry bookkeeping for the ledger rewrite."));
        List<String> proposals = evolve(ann, PROJECT).each("result.proposals", "id");
        assertThat(summary(ann)).contains("double-entry");

        ann.job("/proposals/" + proposals.get(1) + "/rollback", Body.of());
        ann.job("/proposals/" + proposals.get(0) + "/rollback", Body.of());

        assertThat(summary(ann)).isEmpty();
    }

    private static Reply evolve(User user, String scope) {
        return user.job("/evolve/runs", Body.of("scope", scope));
    }

    private static String first(Reply run) {
        return "/proposals/" + run.text("result.proposals.0.id");
    }

    private static String summary(User user) {
        return user.post("/context", Body.of("scope", PROJECT)).expect(200).text("sections.summary");
    }
}
