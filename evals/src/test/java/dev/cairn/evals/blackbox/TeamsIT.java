package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.json.Json;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Mcp;
import dev.cairn.evals.harness.Psql;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@BlackBox
@Tag(BlackBox.STANDALONE)
class TeamsIT {
    private static final String OURS = "The team deploys billing on Tuesdays.";
    private static final String MINE = "I would rather deploy billing at night.";

    @Test
    void readMergesPersonalAndTeamSpacesUnlessItNamesOne(User ann, User bob) {
        String team = ann.team();
        ann.admit(team, bob, "writer");
        ann.remember("repo:billing", OURS, "space", team);
        ann.converse("repo:billing", "s", Body.userTurn("Between us, the billing deploy scares me."));
        bob.remember("repo:billing", MINE);

        assertThat(bob.found("repo:billing", "deploy billing")).containsExactlyInAnyOrder(OURS, MINE);
        assertThat(bob.found("repo:billing", "deploy billing", "space", team)).containsExactly(OURS);
        assertThat(bob.found("repo:billing", "deploy billing", "space", "personal"))
                .containsExactly(MINE);
    }

    @Test
    void roleDecidesWhoWritesAndWhoManages(User ann, User bob, User cy) {
        String team = ann.team();
        Object write = Body.of("scope", "global", "content", OURS, "space", team);
        String cysPlace = "/spaces/" + team + "/members/" + cy.name();
        bob.post("/memories", write).problem(404);

        ann.admit(team, bob, "reader");
        assertThat(bob.post("/memories", write).problem(403)).contains("writer");

        ann.admit(team, bob, "writer");
        bob.job("/memories", write);
        assertThat(bob.put(cysPlace, Body.of("role", "reader")).problem(403)).contains("admin");
        ann.agent().put(cysPlace, Body.of("role", "reader")).problem(403);
        assertThat(ann.put(cysPlace, Body.of("role", "owner")).problem(400)).contains("reader, writer, admin");
        assertThat(bob.get("/spaces/" + team + "/members").each("items", "role"))
                .containsExactly("admin", "writer");
    }

    @Test
    void removedMemberLosesTheSpaceAtOnceAndTheirAcceptedWritesStay(User ann, User bob) {
        String team = ann.team();
        ann.admit(team, bob, "writer");
        User atWork = bob.withToken("default_space", team);
        String job = atWork.post("/memories", Body.of("scope", "global", "content", OURS))
                .expect(202)
                .text("job_id");

        ann.delete("/spaces/" + team + "/members/" + bob.name()).expect(204);

        bob.get("/jobs/" + job).problem(404);
        assertThat(atWork.post("/memories", Body.of("scope", "global", "content", MINE))
                        .problem(404))
                .contains("default space");
        await().atMost(Stack.PATIENCE)
                .until(() -> ann.found("global", "deploy billing").equals(List.of(OURS)));
        assertThat(bob.found("global", "deploy billing")).isEmpty();
    }

    @Test
    void spaceAlwaysKeepsAnAdmin(User ann, User bob, User cy, Stack stack) {
        String team = ann.team();
        String members = "/spaces/" + team + "/members";
        ann.admit(team, bob, "reader");
        ann.admit(team, cy, "writer");
        ann.remember("global", OURS, "space", team);
        ann.job("/conversations", Body.of("scope", "global", "space", team, "turns", List.of(Body.userTurn(MINE))));
        ann.delete(members + "/" + ann.name()).problem(409);
        ann.put(members + "/" + ann.name(), Body.of("role", "writer")).problem(409);

        stack.admin().delete("/users/" + ann.name()).expect(204);

        ann.get("/me").problem(401);
        assertThat(bob.get(members).each("items", "name")).containsExactly(cy.name(), bob.name());
        assertThat(bob.get(members).each("items", "role")).containsExactly("admin", "reader");
        assertThat(bob.found("global", "deploy billing")).containsExactly(OURS);
        cy.delete("/spaces/" + team).expect(204);
        assertThat(bob.found("global", "deploy billing")).isEmpty();
    }

    @Test
    void nobodyAddsTurnsToATeammatesSession(User ann, User bob) {
        String team = ann.team();
        ann.admit(team, bob, "writer");
        ObjectNode session = Body.of("scope", "global", "space", team, "session_id", "s");
        ann.job("/conversations", session.set("turns", Json.tree(List.of(Body.userTurn(OURS)))));

        Reply forged = bob.post("/conversations", session.set("turns", Json.tree(List.of(Body.userTurn(MINE)))));

        assertThat(forged.problem(409)).contains("session_id");
        assertThat(bob.found("global", "deploy billing")).containsExactly(OURS);
    }

    @Test
    void builtInSpacesCannotBeSharedTakenOrDeleted(User ann, User bob) {
        ann.put("/spaces/personal/members/" + bob.name(), Body.of("role", "reader"))
                .problem(400);
        ann.delete("/spaces/personal").problem(400);
        for (String taken : List.of("personal", "Public", bob.team())) {
            ann.post("/spaces", Body.of("name", taken)).problem(409);
        }
        assertThat(ann.post("/spaces", Body.of("name", "a/b")).problem(400)).contains("letters");
    }

    @Test
    void workingMemoryIsReadFromWhereItIsWrittenAndStaysItsOwners(User ann, User bob) {
        String team = ann.team();
        ann.admit(team, bob, "writer");
        Mcp atWork = ann.withToken("default_space", team).mcp();
        atWork.call("memory_wm_write", "scope", "repo:billing", "goal", "Ship the invoices");
        ann.mcp().call("memory_wm_write", "scope", "repo:billing", "goal", "Find another job");

        assertThat(atWork.call("memory_wm_read", "scope", "repo:billing").json().toString())
                .contains("invoices")
                .doesNotContain("another job");
        assertThat(bob.mcp()
                        .call("memory_wm_read", "scope", "repo:billing", "space", team)
                        .json()
                        .toString())
                .doesNotContain("invoices");
    }

    @Test
    void databaseItselfRefusesToChangeTheAuditLog(User ann, Stack stack) throws IOException {
        String team = ann.team();
        Psql psql = new Psql(stack);

        for (String change : List.of(
                "update audit_entries set action = 'x'", "delete from audit_entries", "truncate audit_entries")) {
            assertThat(psql.run("begin;\n\\set ON_ERROR_STOP 0\n" + change + ";\n\\echo :LAST_ERROR_MESSAGE\nrollback"))
                    .isEqualTo("The audit log is append-only");
        }
        assertThat(ann.get("/audit?space=" + team).each("items", "action")).containsExactly("space.added");
    }

    @Test
    void auditLogSaysWhoDidWhatToASpacesAdminsOnly(User ann, User bob, Stack stack) {
        String team = ann.team();
        ann.admit(team, bob, "writer");
        bob.remember("global", OURS, "space", team, "key", "tuesdays");

        Reply log = ann.get("/audit?space=" + team).expect(200);

        assertThat(log.each("items", "action"))
                .containsExactly("memory.added", "space.accepted", "member.made_writer", "space.added");
        assertThat(log.each("items", "user")).containsExactly(bob.name(), bob.name(), ann.name(), ann.name());
        assertThat(log.body()).doesNotContainIgnoringCase("tuesdays");
        bob.get("/audit?space=" + team).problem(403);
        assertThat(stack.admin().get("/audit").expect(200).body())
                .contains(bob.name())
                .doesNotContain(team);
    }

    @Test
    void spaceReachesNobodyUntilTheyThemselvesAcceptIt(User ann, User bob, User cy) {
        String team = ann.team();
        String acceptance = "/spaces/" + team + "/acceptance";
        ann.remember("global", OURS, "space", team, "tier", "pinned");
        ann.put("/spaces/" + team + "/members/" + bob.name(), Body.of("role", "admin"))
                .expect(200);
        User agent = bob.agent();
        Object context = Body.of("scope", "global", "query", "deploy billing");

        assertThat(bob.found("global", "deploy billing")).isEmpty();
        assertThat(agent.post("/context", context).expect(200).body()
                        + agent.get("/spaces").body())
                .doesNotContain(OURS, team);
        assertThat(bob.get("/memories?space=" + team).problem(404)).contains("accept");
        assertThat(bob.get("/spaces").each("waiting", "added_by")).containsExactly(ann.name());
        assertThat(bob.cli().run("space", "list").expect(0).out()).contains("cairn space accept " + team);
        assertThat(ann.get("/spaces/" + team + "/members").each("items", "accepted"))
                .containsExactly("true", "false");
        ann.delete("/spaces/" + team + "/members/" + ann.name()).problem(409);
        agent.post(acceptance, Body.of()).problem(403);
        cy.post(acceptance, Body.of()).problem(404);

        bob.cli().run("space", "accept", team).expect(0);

        assertThat(agent.post("/context", context).text("block")).contains(OURS);
        assertThat(bob.post(acceptance, Body.of()).expect(200).text("role")).isEqualTo("admin");
        assertThat(bob.get("/spaces").at("waiting")).isEmpty();
    }

    @Test
    void spaceThatWasDeclinedWithdrawnOrLeftCannotBeAccepted(User ann, User bob) {
        String team = ann.team();
        String place = "/spaces/" + team + "/members/" + bob.name();
        ann.admit(team, bob, "writer");
        bob.delete(place).expect(204);

        for (User remover : List.of(bob, ann)) {
            assertThat(ann.put(place, Body.of()).text("accepted")).isEqualTo("false");
            remover.delete(place).expect(204);
            bob.post("/spaces/" + team + "/acceptance", Body.of()).problem(404);
        }
    }

    @Test
    void addingAMemberAgainKeepsTheirRoleAndAChangeOfRoleIsSaid(User ann, User bob) {
        String team = ann.team();
        ann.admit(team, bob, "admin");

        assertThat(ann.cli().run("space", "add", team, bob.name()).expect(0).out())
                .contains("already, as admin");
        assertThat(ann.cli()
                        .run("space", "add", team, bob.name(), "--role", "reader")
                        .expect(0)
                        .out())
                .contains("was admin", "now reader");
    }
}
