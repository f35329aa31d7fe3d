package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Chat;
import dev.cairn.evals.harness.Laptop;
import dev.cairn.evals.harness.Mcp;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@BlackBox
@Tag(BlackBox.STANDALONE)
class ProjectScopesIT {
    private static final String DECISION = "Invoices are stored in the pelican ledger.";

    @Test
    void aSecondProjectOfOneNameGetsItsOwnScopeFromEveryClient(User ann, Stack stack) throws IOException {
        Laptop laptop = Laptop.of(ann, stack);
        Path first = checkout(laptop, "clientA/api");
        Path second = checkout(laptop, "clientB/api");
        var remembered = laptop.cli()
                .in(first)
                .run("remember", "--kind", "decision", DECISION)
                .expect(0);
        assertThat(remembered.out()).contains("in repo:api");
        assertThat(remembered.err()).contains("--scope global");

        assertThat(laptop.open("claude-code", first).start()).contains("scope repo:api ", DECISION);
        Chat chat = laptop.open("claude-code", second);
        assertThat(chat.start()).contains("scope repo:clientb-api ").doesNotContain(DECISION);
        chat.say("The walrus queue needs a retry.", "Noted.").stop();
        await().atMost(Stack.PATIENCE)
                .until(() -> !ann.found("repo:clientb-api", "walrus").isEmpty());
        assertThat(laptop.cli().run("ingest", chat.log().toString()).expect(0).out())
                .contains("0 turns", "repo:clientb-api");

        Path notes = Files.writeString(second.resolve("AGENTS.md"), "- Always run the heron tests before a release.\n");
        assertThat(laptop.cli().run("import", notes.toString()).expect(0).out()).contains("repo:clientb-api");

        Mcp bridge = laptop.cli().in(second).mcp("--tools", "all");
        assertThat(bridge.call("memory_search", "query", "pelican", "scope", "repo:api")
                        .text("block"))
                .doesNotContain(DECISION);
        assertThat(bridge.call("context_session_start", "project", second.toString(), "query", "pelican ledger")
                        .text("block"))
                .doesNotContain(DECISION);
        assertThat(ann.found("repo:api", "walrus")).noneMatch(text -> text.contains("walrus"));
    }

    @Test
    void rememberOutsideACheckoutIsGlobalAndSearchFindsBoth(User ann, Stack stack, @TempDir Path outside)
            throws IOException {
        Laptop laptop = Laptop.of(ann, stack);
        laptop.cli().in(checkout(laptop, "shop")).run("remember", DECISION).expect(0);

        assertThat(laptop.cli()
                        .in(outside)
                        .run("remember", "I draw a pelican on every ledger.")
                        .expect(0)
                        .out())
                .contains("in global");
        assertThat(laptop.cli().in(outside).run("search", "pelican ledger").out())
                .contains(DECISION, "I draw");
    }

    @Test
    void teammatesAgreeInWhateverOrderTheyOpenProjects(User ann, User bob, User newcomer) {
        ann.admit(ann.team(), bob, "writer");
        String name = "repo:" + ann.name() + "-api";
        String github = "https://github.com/" + ann.name() + "/api";
        String gitlab = "https://gitlab.com/" + ann.name() + "/api";

        assertThat(resolve(ann, name, github)).isEqualTo(name);
        String second = resolve(bob, name, gitlab);

        assertThat(second).isEqualTo("repo:gitlab-com-" + ann.name() + "-api");
        assertThat(resolve(ann, name, gitlab + ".git")).isEqualTo(second);
        assertThat(resolve(bob, name, github.replace("https://", "ssh://git@"))).isEqualTo(name);
        assertThat(resolve(newcomer, name, gitlab)).isEqualTo(second);
        assertThat(resolve(ann, "repo:web", "/home/ann/clientA/web")).isEqualTo("repo:web");
        assertThat(resolve(bob, "repo:web", "/Users/bob/clientB/web")).isEqualTo("repo:clientb-web");
        assertThat(resolve(bob, "repo:web", "/Users/bob/clientA/web")).isEqualTo("repo:web");
    }

    @Test
    void aProjectKeepsItsDataThoughATeammateHasItsNameAndNeverGetsAnothers(User ann, User bob, User stranger) {
        ann.admit(ann.team(), bob, "writer");
        String name = "repo:" + ann.name() + "-api";
        ann.remember(name, DECISION);
        resolve(bob, name, "https://github.com/" + ann.name() + "/api");
        assertThat(resolve(stranger, name, "https://example.com/" + ann.name() + "/api"))
                .isEqualTo(name);
        assertThat(resolve(ann, name, "https://gitlab.com/" + ann.name() + "/api"))
                .isEqualTo(name);

        ann.remember("repo:b-web", DECISION);
        resolve(ann, "repo:web", "/a/web");
        assertThat(resolve(ann, "repo:web", "/b/web")).matches("repo:web-\\p{XDigit}{8}");
    }

    @Test
    void dataStaysWithItsProjectWhenTheOtherIsOpenedFirst(User ann, Stack stack) throws IOException {
        Laptop laptop = Laptop.of(ann, stack);
        Path first = checkout(laptop, "clientA/api");
        ann.remember("repo:api", DECISION, "kind", "decision");
        Files.writeString(
                Files.createDirectories(laptop.home().resolve(".cairn/capture/codex/cursors"))
                        .resolve("old.json"),
                Body.of(
                                "conversation",
                                Body.of("session_id", "old", "scope", "repo:api", "folders", List.of(first.toString())))
                        .toString());

        assertThat(laptop.open("claude-code", checkout(laptop, "clientB/api")).start())
                .doesNotContain(DECISION);
        assertThat(laptop.open("claude-code", first).start()).contains(DECISION);

        String name = ann.name() + "-shop";
        String remote = "https://github.com/" + ann.name() + "/shop";
        ann.post(
                        "/tasks/begin",
                        Body.of("workspace_path", "/shop", "project", name, "repo_snapshot", Body.of("remote", remote)))
                .expect(200);
        assertThat(resolve(ann, "repo:" + name, remote.replace("github", "gitlab")))
                .startsWith("repo:gitlab-com-");
        assertThat(resolve(ann, "repo:" + name, remote)).isEqualTo("repo:" + name);
    }

    private static Path checkout(Laptop laptop, String folder) throws IOException {
        Files.createDirectories(laptop.home().resolve(folder).resolve(".git"));
        return laptop.home().resolve(folder);
    }

    private static String resolve(User user, String scope, String origin) {
        return user.post("/scopes/resolve", Body.of("scope", scope, "origin", origin))
                .expect(200)
                .text("scope");
    }
}
