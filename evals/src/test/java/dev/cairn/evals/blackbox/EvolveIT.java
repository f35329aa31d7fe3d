package dev.cairn.evals.blackbox;

import static dev.cairn.evals.harness.Body.userTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Document;
import dev.cairn.evals.harness.Mcp;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@BlackBox
class EvolveIT {
    private static final String SCOPE = "agent:ops";
    private static final String PROJECT = "repo:ledger";
    private static final String FACT = "The staging database listens on port 5433.";
    private static final String RESTATED = "the staging database is listening on port 5433";
    private static final String NEAR_MISS = "The staging database listens on port 5434.";

    @Test
    void withoutAnLlmNoSummaryIsWritten(User ann) {
        ann.converse(PROJECT, "s1", userTurn("We settled on double-entry bookkeeping for the ledger rewrite."));
        ann.remember(PROJECT, "Amounts are stored as integer cents.");

        assertThat(evolve(ann, PROJECT).at("result.proposals")).isEmpty();
    }

    @Test
    void mergesDuplicatesLeavesNearMissesAndRollsBackOneProposalAlone(User ann) {
        plantDuplicate(ann);
        ann.remember(SCOPE, NEAR_MISS, "key", "c");

        Reply dry = ann.job("/evolve/runs", Body.of("scope", SCOPE, "dry_run", true));
        assertThat(dry.each("result.proposals", "status")).containsExactly("proposed");
        assertThat(active(ann)).hasSize(3);

        Reply run = evolve(ann, SCOPE);
        assertThat(run.each("result.proposals", "kind")).containsExactly("merge");
        assertThat(run.each("result.proposals", "status")).containsExactly("promoted");
        assertThat(run.each("result.skipped", "code")).containsOnly("llm_not_configured");
        assertThat(active(ann)).hasSize(2).contains(NEAR_MISS);
        Reply proposal = ann.get(first(run));
        assertThat(proposal.each("checks", "check")).containsExactlyInAnyOrder("boundary", "retention", "safety");
        assertThat(proposal.each("changes", "content")).containsExactlyInAnyOrder(FACT, RESTATED);

        ann.remember(SCOPE, "Invoices go out on the first Monday.");
        assertThat(ann.job(first(run) + "/rollback", Body.of()).text("result.status"))
                .isEqualTo("rolled_back");
        assertThat(active(ann)).hasSize(4);

        Reply again = evolve(ann, SCOPE);
        assertThat(again.at("result.proposals")).isEmpty();
        assertThat(again.number("result.examined")).isOne();
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void rollbackSaysWhenItsMemoriesHaveChanged(User ann, User bob) {
        plantDuplicate(ann);
        String proposal = first(evolve(ann, SCOPE));
        ann.remember(SCOPE, "The staging database has moved to port 6000.", "key", "a");

        Reply job = ann.post(proposal + "/rollback?wait=60", Body.of());

        assertThat(job.text("error.code")).isEqualTo("changed_since");
        assertThat(active(ann)).hasSize(1);
        bob.get(proposal).problem(404);
        bob.post(proposal + "/rollback", Body.of()).problem(404);

        ann.job("/erasures", Body.of("memory_ids", List.of("a")));
        assertThat(ann.get("/memories?status=archived&scope=" + SCOPE).at("items"))
                .as("the duplicate that it had replaced")
                .isEmpty();
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void manualPolicyWaitsForAPersonAndBoundaryVetoesWhatHasChangedMeanwhile(User ann) {
        ann.put("/evolve/policy", Body.of("policy", "manual")).expect(200);
        plantDuplicate(ann);
        Reply run = evolve(ann, SCOPE);
        assertThat(run.each("result.proposals", "status")).containsExactly("needs_review");
        ann.agent().post(first(run) + "/promotion", Body.of()).problem(403);
        ann.post(first(run) + "/rollback", Body.of()).problem(409);

        ann.remember(SCOPE, "The staging database is rebuilt every night.", "key", "b");

        assertThat(vetoOf(ann.job(first(run) + "/promotion", Body.of()), "result."))
                .isEqualTo("boundary");
        assertThat(active(ann)).hasSize(2);
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void safetyVetoesAChangeToAPinnedMemoryAloneAndAPersonMayMakeIt(User ann) {
        ann.remember(SCOPE, "Releases need two approvals.", "key", "pin", "tier", "pinned");
        ann.remember(SCOPE, "releases need two approvals", "key", "copy");
        plantDuplicate(ann);

        Reply run = evolve(ann, SCOPE);
        assertThat(run.each("result.proposals", "status")).containsExactly("vetoed", "promoted");
        assertThat(vetoOf(ann.get(first(run)), "")).isEqualTo("safety");

        assertThat(ann.job(first(run) + "/promotion", Body.of()).text("result.status"))
                .isEqualTo("promoted");
        assertThat(active(ann)).containsExactlyInAnyOrder("Releases need two approvals.", FACT);
        ann.agent().post(first(run) + "/rollback", Body.of()).problem(403);
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void retentionVetoesAMergeThatARealQueryWouldMiss(User ann) {
        // Global memories are mostly found by queries in other scopes.
        ann.remember("global", FACT, "key", "a");
        ann.remember("global", RESTATED, "key", "b", "tags", List.of("marzipan"));
        ann.remember(SCOPE, "Invoices go out on the first Monday.");
        assertThat(ann.found(SCOPE, "marzipan")).containsExactly(RESTATED);

        // Queries are recorded a moment after they are answered.
        Reply dry = await().atMost(Stack.PATIENCE)
                .until(
                        () -> ann.job("/evolve/runs", Body.of("scope", "global", "dry_run", true)),
                        job -> job.text("result.proposals.0.status").equals("vetoed"));

        assertThat(evolve(ann, "global").each("result.proposals", "status")).containsExactly("vetoed");
        assertThat(vetoOf(ann.get(first(dry)), "")).isEqualTo("retention");
        assertThat(ann.found(SCOPE, "marzipan")).containsExactly(RESTATED);
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void textsThatAreOneWordApartAreNotOfferedAsDuplicates(User ann) {
        List<String> facts = List.of(
                "In the storefront we install all the dependencies with npm.",
                "In the storefront we install all the dependencies with pnpm.",
                "In the storefront we install all the dependencies with yarn.",
                "Merged branches are removed with git branch -d after the release.",
                "Merged branches are removed with git branch -D after the release.",
                "Við notum skyndiminni fyrir allar fyrirspurnir í vefversluninni.",
                "Við notum ekki skyndiminni fyrir allar fyrirspurnir í vefversluninni.");
        facts.forEach(fact -> ann.remember(SCOPE, fact, "key", "fact-" + facts.indexOf(fact)));

        assertThat(evolve(ann, SCOPE).each("result.proposals", "kind")).doesNotContain("merge");
        String job = ann.mcp()
                .call("memory_consolidate", "dry_run", false, "threshold", 0.8)
                .text("job_id");
        assertThat(ann.get("/jobs/" + job + "?wait=60").at("result.proposals")).isEmpty();
        assertThat(active(ann)).containsExactlyInAnyOrderElementsOf(facts);
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void contradictionThatAnEditBroughtAboutIsFlagged(User ann) {
        ann.remember(SCOPE, FACT, "key", "a");
        ann.remember(SCOPE, "Backups are kept in the second data centre.", "key", "b");
        ann.remember(SCOPE, NEAR_MISS, "key", "b");

        Reply run = evolve(ann, SCOPE);

        assertThat(run.each("result.proposals", "kind")).containsExactly("flag");
        assertThat(ann.get("/reviews").each("items", "content")).containsExactly(NEAR_MISS);
        ann.job(first(run) + "/rollback", Body.of());
        assertThat(ann.get("/reviews").at("items")).isEmpty();
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void consolidateAndTheCommandLineUseTheSameProposals(User ann) {
        plantDuplicate(ann);
        Mcp mcp = ann.mcp();

        Document dry = await().atMost(Stack.PATIENCE)
                .until(
                        () -> mcp.call("memory_consolidate"),
                        reply -> reply.text("status").equals("ok"));
        assertThat(dry.number("merged")).isZero();
        assertThat(dry.text("pairs.0.keep.key")).isEqualTo("a");
        assertThat(dry.text("pairs.0.drop.preview")).isEqualTo(RESTATED);
        ann.get("/jobs/" + mcp.call("memory_consolidate", "dry_run", false).text("job_id") + "?wait=60");
        assertThat(active(ann)).containsExactly(FACT);

        assertThat(ann.cli()
                        .run("evolve", "rollback", dry.text("pairs.0.proposal_id"))
                        .expect(0)
                        .out())
                .contains("rolled back");
        assertThat(ann.cli().run("evolve", "--dry-run").expect(0).out()).contains("dry run", "No LLM is set");
        assertThat(active(ann)).hasSize(2);
    }

    private static void plantDuplicate(User user) {
        user.remember(SCOPE, FACT, "key", "a");
        user.remember(SCOPE, RESTATED, "key", "b");
    }

    private static Reply evolve(User user, String scope) {
        return user.job("/evolve/runs", Body.of("scope", scope));
    }

    private static String first(Reply run) {
        return "/proposals/" + run.text("result.proposals.0.id");
    }

    private static String vetoOf(Reply reply, String prefix) {
        assertThat(reply.text(prefix + "status")).isEqualTo("vetoed");
        return reply.each(prefix + "checks", "check")
                .get(reply.each(prefix + "checks", "passed").indexOf("false"));
    }

    private static List<String> active(User user) {
        return user.get("/memories?scope=" + SCOPE).each("items", "content");
    }
}
