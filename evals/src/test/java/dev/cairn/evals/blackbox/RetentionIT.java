package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Mcp;
import dev.cairn.evals.harness.User;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@BlackBox
@Tag(BlackBox.STANDALONE)
class RetentionIT {
    private static final String SCOPE = "repo:billing";
    private static final String RULE = "Invoices are numbered by calendar year.";
    private static final JsonNode OLD =
            Body.userTurn("As the walrus auditor wants: " + RULE).put("at", "2020-01-05");
    private static final JsonNode NEW = Body.userTurn("The walrus auditor comes back on Monday.");

    @Test
    void aSweepPurgesOldTurnsForGoodAndKeepsTheirMemories(User ann, User bob) {
        ann.converse(SCOPE, "s1", OLD, NEW);
        bob.converse(SCOPE, "s1", OLD);
        Mcp mcp = ann.mcp(Mcp.Transport.STREAMABLE_HTTP, "?tools=all");
        ann.job(
                "/distillations/memories",
                Body.of("scope", SCOPE, "session_id", "s1", "distilled_json", Claims.memories(Claims.claim(RULE))));
        assertThat(mcp.call("context_sweep").number("purged")).isZero();

        assertThat(ann.cli().run("archive", "retain", "30").expect(0).out()).contains("kept 30 days");
        Mcp.Result swept = mcp.call("context_sweep");

        assertThat(swept.number("turns")).isEqualTo(1);
        assertThat(swept.at("purged_archive_ids")).hasSize(1);
        assertThat(ann.converse(SCOPE, "s1", OLD, NEW).number("result.added")).isZero();
        ann.job("/index/rebuilds", Body.of());
        assertThat(ann.get("/index/consistency").text("status")).isEqualTo("ok");
        assertThat(ann.found(SCOPE, "walrus auditor"))
                .containsExactly(NEW.get("content").asText());
        assertThat(ann.search(SCOPE, "invoices numbered").body()).contains(RULE).doesNotContain("auditor wants");
        assertThat(ann.post("/archive/lines", Body.of("source", "api", "session_id", "s1"))
                        .each("records", "line"))
                .containsExactly("2");
        assertThat(bob.found(SCOPE, "walrus auditor")).hasSize(1);
    }

    @Test
    void archivingAProjectKeepsItsVerifiedExperienceAndOtherProjects(User ann) {
        ann.converse(SCOPE, "s1", NEW, Body.of("role", "tool", "content", "Applied 3 migrations"));
        ann.converse("repo:shop", "s2", NEW);
        JsonNode method =
                Body.of("project", "billing", "problem", "Flyway checksum mismatch", "steps", List.of("Repair"));
        JsonNode proof =
                Body.of("task_id", "s1", "outcome", "success", "level", "technical", "quote", "Applied 3 migrations");
        long id = ann.post("/experiences", Body.of("case", method, "evidence", proof))
                .number("id");
        Mcp mcp = ann.mcp(Mcp.Transport.STREAMABLE_HTTP, "?tools=all");

        assertThat(mcp.error("context_archive_project", "project", "biling")).contains("no such scope");
        assertThat(mcp.call("context_archive_project", "project", "billing").number("turns"))
                .isEqualTo(2);

        assertThat(ann.search("*", "walrus auditor").each("hits", "scope")).containsExactly("repo:shop");
        assertThat(ann.get("/experiences/" + id).body())
                .contains("single_verified")
                .doesNotContain("Applied 3");
    }

    @Test
    void purgingAScopeThatOnlyATeamHasNamesItsSpace(User ann) {
        String team = ann.team();
        ann.job("/conversations", Body.of("space", team, "scope", SCOPE, "turns", List.of(NEW)));

        assertThat(ann.cli().run("archive", "purge", SCOPE).err()).contains("Space personal", "--space " + team);
        assertThat(ann.cli()
                        .run("archive", "purge", SCOPE, "--space", team)
                        .expect(0)
                        .out())
                .contains("Purged 1 turn");
    }

    @Test
    void anAgentPurgesNeitherATeamsTurnsNorManyOfItsUsers(User ann) {
        String team = ann.team();
        ann.job("/conversations", Body.of("space", team, "scope", SCOPE, "turns", List.of(NEW)));
        ann.job("/conversations", Body.of("scope", SCOPE, "turns", Collections.nCopies(11, NEW)));
        ann.converse("repo:shop", "s", NEW);
        User agent = ann.agent();

        for (String space : List.of(team, "personal")) {
            assertThat(agent.post("/archive/purges", Body.of("scope", SCOPE, "space", space))
                            .problem(403))
                    .contains("person");
        }
        assertThat(agent.job("/archive/purges", Body.of("scope", "repo:shop")).number("result.turns"))
                .isEqualTo(1);
    }

    @Test
    void onlyAPersonWhoAdministersTheSpaceSetsItsRetention(User ann, User bob) {
        String team = ann.team();
        ann.admit(team, bob, "writer");

        bob.put("/archive/retention", Body.of("days", 1, "space", team)).expect(403);
        bob.post("/archive/purges", Body.of("scope", SCOPE, "space", team)).expect(403);
        ann.agent().put("/archive/retention", Body.of("days", 1)).expect(403);
        assertThat(ann.put("/archive/retention", Body.of("days", -1)).problem(400))
                .contains("days");
        ann.put("/archive/retention", Body.of("days", 7, "space", team)).expect(200);

        assertThat(bob.get("/archive").each("spaces", "retention_days")).containsExactlyInAnyOrder("", "7");
    }
}
