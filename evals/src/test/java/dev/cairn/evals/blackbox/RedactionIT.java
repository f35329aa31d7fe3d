package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Mcp;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.util.List;
import org.junit.jupiter.api.Test;

@BlackBox
class RedactionIT {
    private static final String SCOPE = "repo:deploy";

    /** Invented, and put together here so that no scanner takes this file for a leak. */
    private static final String PROVIDER_TOKEN = "ghp_" + "Zq7Lm2Xv9Rt4".repeat(3);

    private static final String[] SECRETS = {PROVIDER_TOKEN, "Tr0ub4dor9x", "Qw8zLp31v", "Hn5kD0s7y", "dana@example.com"
    };

    @Test
    void secretsReachNeitherSearchNorTheArchiveNorTheLogs(User ann, Stack stack) {
        ann.job(
                "/conversations",
                Body.of(
                        "scope",
                        SCOPE,
                        "source",
                        "test",
                        "session_id",
                        "s",
                        "turns",
                        List.of(
                                Body.userTurn("To deploy the staging site use " + PROVIDER_TOKEN
                                        + " and tell dana@example.com."),
                                Body.assistantTurn(
                                        "The staging site reads postgres://app:Tr0ub4dor9x@db.example.com/shop at start."),
                                Body.userTurn("staging 的数据库密码是 Qw8zLp31v，别告诉别人。"))));
        ann.remember(SCOPE, "The staging site is started with DB_PASSWORD=Hn5kD0s7y in its unit file.");

        String found = ann.search(SCOPE, "staging").body();
        String archived = ann.mcp()
                .call("memory_archive_read", "source", "test", "session_id", "s")
                .text("text");

        assertThat(found).contains("To deploy the staging site").doesNotContain(SECRETS);
        assertThat(archived).contains("别告诉别人").doesNotContain(SECRETS);
        assertThat(ann.get("/jobs").body()).doesNotContain(SECRETS);
        assertThat(stack.logs())
                .doesNotContain(SECRETS)
                .doesNotContain("staging site", ann.token(), stack.admin().token());
    }

    @Test
    void everyWriteSaysWhatWasRedactedAndNeverTheValue(User ann) {
        String text = "The staging site starts with DB_PASSWORD=Hn5kD0s7y and " + PROVIDER_TOKEN;
        JsonNode both = Body.of("github_token", 1, "password", 1);

        Reply accepted = ann.post("/memories", Body.of("scope", SCOPE, "key", "start", "content", text));
        assertThat(accepted.json().path("redacted")).isEqualTo(both);
        ann.succeeded(accepted);
        assertThat(ann.get("/jobs/" + accepted.text("job_id")).json().path("redacted"))
                .isEqualTo(both);
        Reply edited = ann.patch("/memories/start", Body.of("content", text + " on Mondays"));
        Reply said = ann.post(
                "/conversations",
                Body.of(
                        "scope",
                        SCOPE,
                        "turns",
                        List.of(Body.userTurn(text), Body.userTurn("Tell dana@example.com."))));
        Mcp.Result added = ann.mcp().call("memory_add", "scope", SCOPE, "content", text + " at night");
        Mcp.Result updated = ann.mcp().call("memory_update", "memory_id", "start", "new_content", text + " by day");
        String printed =
                ann.cli().run("remember", "--scope", SCOPE, text + " by hand").out();

        assertThat(List.of(edited.json(), added.json(), updated.json()))
                .allSatisfy(reply -> assertThat(reply.path("redacted")).isEqualTo(both));
        assertThat(said.json().path("redacted")).isEqualTo(Body.of("email", 1, "github_token", 1, "password", 1));
        assertThat(printed).contains("Redacted before storing: ", "github_token (1)", "password (1)");
        assertThat(accepted.body() + edited.body() + said.body() + added + updated + printed)
                .doesNotContain(SECRETS);
    }

    @Test
    void anAddressInAMemoryThatWasSavedOnPurposeStays(User ann) {
        String text = "Invoices for the staging site go to dana@example.com.";

        Reply accepted = ann.post("/memories", Body.of("scope", SCOPE, "content", text));
        ann.succeeded(accepted);

        assertThat(accepted.json().has("redacted")).isFalse();
        assertThat(ann.found(SCOPE, "Where do invoices go?")).containsExactly(text);
    }

    @Test
    void aKeyLabelsItsContent(User ann) {
        Reply refused = ann.post("/memories", Body.of("scope", SCOPE, "key", "db-password", "content", "Tr0ub4dor9x"));

        assertThat(refused.problem(400)).contains("read as a secret");
        ann.remember(SCOPE, "color-primary-500", "key", "design-token");
    }

    @Test
    void hashesPathsRemotesAndVersionsAreLeftAlone(User ann) {
        String text = "Commit 9fceb02d0ae598e95dc970b74767f19372d61af8 of git@github.com:acme/shop.git moved"
                + " src/main/token/Keys.java to 2.14.1 for job 123e4567-e89b-12d3-a456-426614174000.";
        ann.converse(SCOPE, "s", Body.userTurn(text));

        assertThat(ann.found(SCOPE, "Which commit moved Keys.java?")).containsExactly(text);
    }
}
