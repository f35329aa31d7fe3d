package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Cli;
import dev.cairn.evals.harness.Mcp;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import dev.cairn.formats.settings.SavedLogin;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@BlackBox
@Tag(BlackBox.STANDALONE)
class TokensIT {
    private static final String BILLING = "Billing is deployed on Tuesdays.";

    @Test
    void brokenConstraintNamesItsFieldAndNeverItsValue(User ann) {
        Reply tooLong = ann.post("/tokens", Body.of("name", "q".repeat(201)));
        Reply negative = ann.put("/working-memory", Body.of("scope", "global", "turn_watermark", -7));

        assertThat(tooLong.expect(400).text("code")).isEqualTo("field_too_long");
        assertThat(tooLong.text("detail")).isEqualTo("name may have at most 200 characters.");
        assertThat(negative.expect(400).text("code")).isEqualTo("invalid_turn_watermark");
        assertThat(negative.text("detail")).isEqualTo("turn_watermark must be 0 or more.");
        assertThat(ann.post("/tokens", Body.of("name", " ")).expect(400).text("code"))
                .isEqualTo("missing_field");
        assertThat(ann.post("/tasks/checkpoint", Body.of("action", "shelve"))
                        .expect(400)
                        .text("code"))
                .isEqualTo("invalid_action");
    }

    @Test
    void tokenCannotMakeAStrongerOne(User ann) {
        Instant tomorrow = Instant.now().plus(Duration.ofDays(1)).truncatedTo(ChronoUnit.SECONDS);
        User limited = ann.withToken("scopes", List.of("repo:billing"), "expires_at", tomorrow);

        Reply child = limited.post("/tokens", Body.of("name", "child")).expect(201);

        assertThat(child.text("scopes.0")).isEqualTo("repo:billing");
        assertThat(child.text("expires_at")).isEqualTo(tomorrow.toString());
        limited.post("/tokens", Body.of("name", "wide", "scopes", List.of("global")))
                .problem(403);
        limited.post("/tokens", Body.of("name", "late", "expires_at", tomorrow.plusSeconds(1)))
                .problem(403);
        ann.withToken("read_only", true)
                .post("/tokens", Body.of("name", "writes"))
                .problem(403);
        ann.agent().post("/tokens", Body.of("name", "person", "kind", "person")).problem(403);
    }

    @Test
    void boundTokenWorksInItsScopesAndSeesNoOther(User ann) {
        ann.remember("global", "Everything else is deployed on Mondays.");
        ann.remember("repo:shop", "The shop is deployed on Fridays.");
        User bound = ann.withToken("scopes", List.of("repo:billing"));

        bound.remember("repo:billing", BILLING);
        bound.converse("repo:billing", "s", Body.userTurn("Invoices go out monthly."));
        bound.mcp()
                .call("continuity_begin", "workspace_path", "/src/billing", "project", "billing", "objective", "Ship");

        assertThat(bound.found("*", "deployed")).containsExactly(BILLING);
        assertThat(bound.post("/context", Body.of("scope", "repo:billing", "query", "deployed invoices"))
                        .text("block"))
                .contains(BILLING, "Invoices")
                .doesNotContain("Mondays");
        assertThat(bound.get("/status").number("counts.memories")).isEqualTo(1);
        assertThat(bound.post("/memories", Body.of("scope", "repo:shop", "content", BILLING))
                        .problem(403))
                .contains("repo:billing");
    }

    @Test
    void expiredTokenIsRefused(User ann) {
        User brief = ann.withToken("expires_at", Instant.now().plusSeconds(2));

        await().atMost(Stack.PATIENCE).until(() -> brief.get("/me").status() == 401);

        assertThat(brief.get("/me").problem(401)).contains("expired");
        assertThat(ann.post("/tokens", Body.of("name", "old", "expires_at", "2020-01-01"))
                        .problem(400))
                .contains("future");
    }

    @Test
    void whatATokenMadeEndsWithIt(Stack stack) {
        User admin = stack.admin();
        User leaked = admin.withToken();
        User child = leaked.withToken();
        User grandchild = child.agent();
        User unrelated = admin.agent();
        String name = "guest-" + UUID.randomUUID();
        String code =
                child.post("/invitations", Body.of("name", name)).expect(201).text("login_code");
        String link = child.post("/sign-in-links", Body.of()).expect(201).text("url");

        admin.delete("/tokens/" + leaked.get("/me").text("token.id")).expect(204);

        child.get("/me").problem(401);
        grandchild.get("/me").problem(401);
        stack.as(name, code).post("/login", Body.of()).problem(401);
        stack.anonymous()
                .root()
                .header("Sec-Fetch-Site", "none")
                .get(link.substring(link.indexOf("/sign-in")))
                .expect(401);
        unrelated.get("/me").expect(200);
    }

    @Test
    void invitationExpiresNoLaterThanItsToken(Stack stack) {
        Instant soon = Instant.now().plus(Duration.ofHours(1)).truncatedTo(ChronoUnit.SECONDS);
        String name = "guest-" + UUID.randomUUID();

        Reply invited = stack.admin().withToken("expires_at", soon).post("/invitations", Body.of("name", name));

        assertThat(invited.expect(201).text("expires_at")).isEqualTo(soon.toString());
        stack.admin().delete("/invitations/" + name).expect(204);
    }

    @Test
    void tokenIsRotatedByRevokingItWithItsSuccessor(User ann) {
        String old = ann.get("/me").text("token.id");
        User oldAgent = ann.agent();
        User successor = ann.withToken();
        User newAgent = successor.agent();
        assertThat(ann.cli().run("token", "revoke", old).err()).contains("lock you out");

        successor.delete("/tokens/" + old).expect(204);

        ann.get("/me").problem(401);
        oldAgent.get("/me").problem(401);
        successor.get("/me").expect(200);
        newAgent.get("/me").expect(200);
    }

    @Test
    void revokingATokenEndsItsStream(User ann) {
        User agent = ann.agent();
        Stream<String> stream = agent.root()
                .send("GET", "/mcp/sse", null, HttpResponse.BodyHandlers.ofLines())
                .body();
        CompletableFuture<List<String>> events = CompletableFuture.supplyAsync(stream::toList);

        agent.delete("/tokens/" + agent.get("/me").text("token.id")).expect(204);

        agent.get("/me").problem(401);
        assertThat(events).succeedsWithin(Stack.PATIENCE).asString().contains("/mcp/messages/");
    }

    @Test
    void everyWriteToolTakesARequestIdAndARepeatHasNoSecondEffect(User ann) {
        Mcp mcp = ann.mcp(Mcp.Transport.STREAMABLE_HTTP, "?tools=all");
        assertThat(mcp.tools())
                .filteredOn(tool -> !tool.annotations().readOnlyHint())
                .allSatisfy(tool -> assertThat(tool.inputSchema().toString()).contains("request_id"));

        JsonNode first = mcp.call("memory_confirm_enqueue", "message", "May I deploy?", "request_id", "r1")
                .json();

        assertThat(mcp.call("memory_confirm_enqueue", "message", "May I deploy?", "request_id", "r1")
                        .json())
                .isEqualTo(first);
        assertThat(mcp.error("memory_confirm_enqueue", "message", "May I roll back?", "request_id", "r1"))
                .contains("request_id_conflict");
        assertThat(ann.get("/confirmations").body()).containsOnlyOnce("May I");
    }

    @Test
    void invitedUserLogsInOnceWithATokenThatTheAdminNeverSees(User ann, Stack stack, @TempDir Path home)
            throws IOException {
        stack.admin().put("/users/" + ann.name(), Body.of("admin", true)).expect(200);
        String team = ann.team();
        ann.remember("global", BILLING, "space", team);
        String name = "new-" + ann.name();
        String printed = ann.cli()
                .run("user", "invite", name, "--space", team, "--role", "reader")
                .expect(0)
                .out()
                .strip();
        String[] login = printed.replaceFirst("^cairn ", "").split(" ", -1);
        Cli newcomer = stack.cli().with(Map.of("CAIRN_HOME", home.toString(), "CAIRN_URL", ""));

        Cli.Run joined = newcomer.run(login).expect(0);

        Path file = home.resolve("login.env");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        String token = SavedLogin.read(home).orElseThrow().token();
        assertThat(printed + joined.out() + stack.logs()).doesNotContain(token);
        assertThat(newcomer.run("search", "When is billing deployed?").expect(0).out())
                .contains(BILLING);
        assertThat(stack.as(name, login[2]).post("/login", Body.of()).problem(401))
                .contains("used already");
        ann.post("/invitations", Body.of("name", name)).problem(409);
        ann.post("/users", Body.of("name", name)).problem(409);
    }

    @Test
    void commandLineManagesSpacesAndTokens(User ann, User bob) {
        Cli cli = ann.cli();
        String team = cli.run("space", "create", "of-" + ann.name(), "--json")
                .expect(0)
                .text("name");
        cli.run("space", "add", team, bob.name(), "--role", "reader").expect(0);
        Cli.Run token = cli.run(
                "token",
                "create",
                "ci",
                "--agent",
                "--read-only",
                "--scope",
                "repo:Billing",
                "--space",
                team,
                "--expires",
                "30d",
                "--json");

        assertThat(bob.get("/spaces").each("waiting", "role")).containsExactly("reader");
        assertThat(token.expect(0).text("default_space")).isEqualTo(team);
        assertThat(cli.run("token", "list").expect(0).out()).contains("ci", "read-only", "repo:billing", "until");
        assertThat(cli.run("token", "revoke", "ci", "--json").expect(0).text("revoked"))
                .isEqualTo(token.text("id"));
        assertThat(cli.run("space", "delete", team).expect(1).err()).contains("--yes");
    }
}
