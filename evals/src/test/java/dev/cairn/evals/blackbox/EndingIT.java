package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Mcp;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.User;
import java.util.List;
import org.junit.jupiter.api.Test;

@BlackBox
class EndingIT {
    private static final String SCOPE = "repo:shop";
    private static final String OLD = "Background jobs run on a BullMQ queue.";
    private static final String NEW =
            "We moved the background jobs into pg-boss, so that they share the order's transaction.";

    @Test
    void anAgentSeesTheOldDecisionBesideItsWriteAndEndsIt(User ann) {
        String old = ann.job("/memories", Body.of("scope", SCOPE, "key", "queue", "content", OLD))
                .text("result.memory_id");
        Mcp agent = ann.agent().mcp(Mcp.Transport.STREAMABLE_HTTP, "?tools=core");

        Mcp.Result first = agent.call("memory_add", "scope", SCOPE, "content", NEW);
        Reply job = ann.get("/jobs/" + first.text("job_id"));
        Mcp.Result again =
                agent.call("memory_add", "scope", SCOPE, "content", NEW, "supersedes", List.of(Long.valueOf(old)));

        assertThat(first.at("related.0").fieldNames()).toIterable().containsExactly("id", "key", "date", "text");
        assertThat(first.text("related.0.text")).isEqualTo(OLD);
        assertThat(job.at("result.related")).isEqualTo(first.at("related"));
        assertThat(again.text("superseded.0")).isEqualTo(old);
        assertThat(active(ann)).containsExactly(NEW);
        assertThat(agent.call("memory_search", "scope", SCOPE, "query", "background jobs")
                        .text("block"))
                .doesNotContain("BullMQ");
    }

    @Test
    void whatAPersonDecidedEndsOnlyOnAPersonsApproval(User ann) {
        ann.job("/memories", Body.of("scope", SCOPE, "key", "queue", "content", "The jobs have no queue yet."));
        ann.patch("/memories/queue", Body.of("content", OLD)).expect(200);
        User agent = ann.agent();

        String item = agent.job("/memories", Body.of("scope", SCOPE, "content", NEW, "supersedes", List.of("queue")))
                .text("result.review_id");

        agent.post("/memories/queue/end", Body.of()).expect(403);
        agent.post("/reviews/" + item + "/resolution", Body.of("action", "approve"))
                .expect(403);
        assertThat(active(ann)).containsExactly(OLD);
        ann.post("/reviews/" + item + "/resolution", Body.of("action", "approve"))
                .expect(200);
        assertThat(active(ann)).containsExactly(NEW);
    }

    @Test
    void aReaderEndsNothingOfTheTeams(User ann, User bob) {
        String team = ann.team();
        ann.admit(team, bob, "reader");
        String id = ann.job("/memories", Body.of("space", team, "scope", SCOPE, "content", OLD))
                .text("result.memory_id");

        bob.post("/memories", Body.of("scope", SCOPE, "content", NEW, "supersedes", List.of(id)))
                .expect(403);
        ann.post("/memories", Body.of("scope", SCOPE, "content", NEW, "supersedes", List.of(id)))
                .expect(400);

        assertThat(active(bob)).containsExactly(OLD);
    }

    @Test
    void aPersonEndsAndRestoresFromTheCommandLine(User ann) {
        ann.job("/memories", Body.of("scope", SCOPE, "key", "queue", "content", OLD));

        assertThat(ann.cli().run("remember", "--scope", SCOPE, NEW).expect(0).out())
                .contains(OLD, "cairn end");
        ann.cli().run("end", "queue").expect(0);
        assertThat(active(ann)).containsExactly(NEW);
        ann.cli().run("end", "--undo", "queue").expect(0);
        assertThat(active(ann)).hasSize(2);
        assertThat(ann.cli()
                        .run("remember", "--scope", SCOPE, "--supersedes", "queue", NEW)
                        .expect(0)
                        .out())
                .contains("Ended memory");
    }

    private static List<String> active(User user) {
        return user.get("/memories?scope=" + SCOPE).each("items", "content");
    }
}
