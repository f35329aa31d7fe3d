package dev.cairn.evals.blackbox;

import static dev.cairn.evals.blackbox.Shop.DECISION;
import static dev.cairn.evals.blackbox.Shop.QUESTION;
import static dev.cairn.evals.blackbox.Shop.SCOPE;
import static dev.cairn.evals.blackbox.Shop.awaitSaid;
import static dev.cairn.evals.blackbox.Shop.said;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.RecalledBlockRemover;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Chat;
import dev.cairn.evals.harness.Laptop;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Hooks on a server with no LLM. */
@BlackBox
class HooksIT {
    private static final String RISKY = "Deploy this to production on Friday.";

    @Test
    void codexInAnotherCloneReceivesClaudeCodesDecisionAndTask(User ann, Stack stack) throws IOException {
        Laptop laptop = Laptop.of(ann, stack);
        laptop.cli().run("connect", "claude-code").expect(0);
        laptop.cli().run("connect", "codex").expect(0);
        Chat claude = laptop.open("claude-code", laptop.clone("shop", Shop.SSH));
        assertThat(claude.start()).contains("scope " + SCOPE);
        assertThat(claude.prompt(DECISION)).isEmpty();
        claude.say(DECISION, "Understood. I will set the schema up.").stop();
        awaitSaid(ann, "MongoDB", 1);
        ann.post(
                "/tasks/begin",
                Body.of(
                        "workspace_path", "/elsewhere",
                        "project", "storefront",
                        "objective", "Move the orders over",
                        "next_action", "Write the refunds migration",
                        "repo_snapshot", Body.of("remote", Shop.SSH)));

        Chat codex = laptop.open("codex", laptop.clone("second-clone", Shop.HTTPS));

        String injected = codex.start();
        assertThat(injected).contains("scope " + SCOPE, "Next: Write the refunds migration", DECISION);
        assertThat(codex.prompt("Make the logo in the page header a little bigger."))
                .isEmpty();
        assertThat(RecalledBlockRemover.strip(injected)).isEmpty();
        assertThat(codex.prompt(QUESTION)).doesNotContain(DECISION);
        assertThat(codex.prompt(QUESTION)).isEmpty();
        codex.say(QUESTION + "\n" + injected, "The walrus table is in place.").stop();
        awaitSaid(ann, "walrus", 1);
        assertThat(said(ann, "MongoDB")).hasSize(1);
        Reply agents = ann.get("/hooks/agents").expect(200);
        assertThat(agents.each("items", "host")).containsExactlyInAnyOrder("claude-code", "codex");
        assertThat(agents.each("items", "captured_turns")).containsOnly("2");
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void compactionSavesACardThatKimiCodeGetsWithItsNextPrompt(User ann, Stack stack) throws IOException {
        Laptop laptop = Laptop.of(ann, stack);
        Chat kimi = laptop.open("kimi-code", laptop.clone("shop", Shop.SSH));
        List<Object> prompt = List.of(Body.of("type", "text", "text", "Hello"));
        assertThat(kimi.hook("UserPromptSubmit", "prompt", prompt)).startsWith("<cairn_notice>");
        assertThat(kimi.hook("UserPromptSubmit", "prompt", prompt)).isEmpty();

        kimi.say("The staging gateway listens on port 8443 at /srv/gateway/app.yaml.", "Noted.");
        assertThat(kimi.hook("PreCompact", "trigger", "auto")).isEmpty();

        await().atMost(Stack.PATIENCE)
                .until(() -> !ann.get("/memories?kind=episode&scope=" + SCOPE)
                        .at("items")
                        .isEmpty());
        assertThat(kimi.hook("UserPromptSubmit", "prompt", prompt)).contains("<cairn_episode>", "8443");
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void cursorIsCapturedFromItsEventsAndGeminiGetsItsOwnFormat(User ann, Stack stack) throws IOException {
        ann.remember(SCOPE, DECISION, "kind", "decision");
        Laptop laptop = Laptop.of(ann, stack);
        Path shop = laptop.clone("shop", Shop.SSH);
        Chat cursor = laptop.open("cursor", laptop.home());
        List<String> roots = List.of(shop.toString());

        assertThat(Json.MAPPER
                        .readTree(cursor.hook("sessionStart", "workspace_roots", roots))
                        .path("additional_context")
                        .asText())
                .contains(DECISION);
        cursor.hook("beforeSubmitPrompt", "workspace_roots", roots, "prompt", "Rename the pelican module.");
        cursor.hook("afterAgentResponse", "workspace_roots", roots, "text", "The pelican module is renamed.");
        cursor.hook("stop", "workspace_roots", roots);

        awaitSaid(ann, "pelican", 2);
        assertThat(ann.search(SCOPE, "pelican").each("hits", "role")).contains("user", "assistant");
        assertThat(laptop.open("gemini-cli", shop).hook("BeforeAgent", "prompt", "Let's store orders in MongoDB."))
                .startsWith("{\"hookSpecificOutput\":{\"hookEventName\":\"BeforeAgent\"")
                .contains("refunds need transactions");
        assertThat(laptop.open("claude-code", shop).hook("SessionStart", "agent_id", "sub-1"))
                .isEmpty();
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void silentServerGetsNoOutputAndTheOpeningComesWithALaterPrompt(User ann, Stack stack) throws IOException {
        Laptop laptop = Laptop.of(ann, stack);
        Path shop = laptop.clone("shop", Shop.SSH);
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            Chat cutOff = laptop.with("CAIRN_URL", "http://127.0.0.1:" + silent.getLocalPort())
                    .with("CAIRN_HOOK_TIMEOUT", "")
                    .open("claude-code", shop);
            assertThat(cutOff.hook("SessionStart", "session_id", "s1")).isEmpty();
        }
        Laptop offline = laptop.with("CAIRN_URL", "http://127.0.0.1:" + Stack.freePort());
        assertThat(offline.open("claude-code", shop).hook("SessionStart", "session_id", "s1"))
                .isEmpty();

        assertThat(laptop.open("claude-code", shop).hook("UserPromptSubmit", "session_id", "s1", "prompt", "Hello"))
                .contains("scope " + SCOPE);
        assertThat(laptop.cli()
                        .reading("not JSON")
                        .run("hook", "Stop", "--host", "codex")
                        .expect(0)
                        .out())
                .isEmpty();
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void whatAHookNeverPrintedComesAgainUntilItHasBeenPrinted(User ann, Stack stack) throws IOException {
        ann.remember(SCOPE, "Never deploy to production on Fridays.", "kind", "constraint");
        ann.converse(SCOPE, "earlier", Body.userTurn(DECISION));
        Laptop laptop = Laptop.of(ann, stack);
        Path shop = laptop.clone("shop", Shop.SSH);
        List<String> lost = new CopyOnWriteArrayList<>();
        HttpServer lossy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        lossy.createContext("/api/v1/scopes/resolve", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody()
                    .write(ann.post("/scopes/resolve", Json.MAPPER.readTree(exchange.getRequestBody()))
                            .body()
                            .getBytes(StandardCharsets.UTF_8));
            exchange.close();
        });
        lossy.createContext("/", exchange -> {
            lost.add(ann.post("/hooks/prompt", Json.MAPPER.readTree(exchange.getRequestBody()))
                    .text("block"));
            exchange.close();
        });
        lossy.start();
        try {
            Chat cutOff = laptop.with(
                            "CAIRN_URL",
                            "http://127.0.0.1:" + lossy.getAddress().getPort())
                    .open("claude-code", shop);
            for (String prompt : List.of(RISKY, QUESTION)) {
                assertThat(cutOff.hook("UserPromptSubmit", "session_id", "s1", "prompt", prompt))
                        .isEmpty();
            }
        } finally {
            lossy.stop(0);
        }
        assertThat(String.join("", lost)).contains("on Fridays", DECISION);

        Chat chat = laptop.open("claude-code", shop);
        assertThat(chat.hook("UserPromptSubmit", "session_id", "s1", "prompt", RISKY))
                .contains("on Fridays");
        assertThat(chat.hook("UserPromptSubmit", "session_id", "s1", "prompt", QUESTION))
                .contains(DECISION);
        assertThat(chat.hook("UserPromptSubmit", "session_id", "s1", "prompt", RISKY + " " + QUESTION))
                .isEmpty();
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void longRuleComesWholeOrAsAPointerAndCountsAsShownOnlyWhenWhole(User ann) {
        String rule = "Never deploy to production on Fridays. "
                + "A production deploy on a Friday leaves nobody to watch it over the weekend. ".repeat(16)
                + "The one exception is a security hotfix.";
        String id = ann.remember(SCOPE, rule, "kind", "constraint", "tier", "pinned")
                .text("result.memory_id");
        ObjectNode call =
                Body.of("host", "codex", "scope", SCOPE, "session_id", "s", "prompt", RISKY, "max_bytes", 1000);

        for (String tight : List.of(
                ann.post("/hooks/start", call).text("block"),
                ann.post("/hooks/prompt", call).text("block"),
                ann.search(SCOPE, RISKY, "max_chars", rule.length()).text("block"),
                ann.get("/context/memories/" + id + "?layer=l1").text("content"))) {
            assertThat(tight).contains("memory " + id, "memory_search").doesNotContain("Never deploy", "weekend");
        }

        call.put("max_bytes", 9000);
        assertThat(ann.post("/hooks/prompt", call).text("block")).contains(rule);
        assertThat(ann.post("/hooks/prompt", call).text("block")).isEmpty();
        assertThat(ann.post("/surface", Body.of("scope", SCOPE, "message", RISKY))
                        .text("items.0.content"))
                .isEqualTo(rule);
        assertThat(ann.post("/hooks/prompt", call.put("delivered", "all")).problem(400))
                .contains("delivered");
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void openingFitsTheCapAndANudgeComesEveryTenthPrompt(User ann) {
        ann.remember("global", "Ann prefers short answers with no preamble.", "tier", "pinned");
        IntStream.range(0, 6)
                .forEach(number -> ann.remember(
                        SCOPE,
                        "决定" + number + "：订单服务使用独立的数据库，因为退款需要事务。".repeat(10),
                        "kind",
                        "decision",
                        "key",
                        "d" + number));
        Object call = Body.of(
                "host",
                "codex",
                "scope",
                SCOPE,
                "session_id",
                "s",
                "max_bytes",
                3000,
                "prompt",
                "Hello",
                "capture_problem",
                "unknown_format");

        String block = ann.post("/hooks/start", call).expect(200).text("block");

        assertThat(block).contains("short answers", "订单服务", "Capture is failing with unknown_format");
        assertThat(block.getBytes(StandardCharsets.UTF_8).length).isLessThanOrEqualTo(3000);
        assertThat(RecalledBlockRemover.strip(block)).isEmpty();
        assertThat(IntStream.rangeClosed(1, 11)
                        .filter(prompt ->
                                ann.post("/hooks/prompt", call).text("block").contains("continuity_checkpoint")))
                .containsExactly(10);
        assertThat(ann.post("/hooks/start", Body.of("host", "<b>", "scope", SCOPE))
                        .problem(400))
                .contains("host");
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void anAgentWithOnlyReadingToolsIsNotAskedToWrite(User ann, Stack stack) throws IOException {
        Laptop laptop = Laptop.of(ann, stack);
        laptop.cli().run("connect", "codex", "--tools", "readonly").expect(0);
        Chat codex = laptop.open("codex", laptop.clone("shop", Shop.SSH));
        Object call = Body.of("host", "codex", "scope", SCOPE, "session_id", codex.session(), "prompt", "Hello");
        IntStream.range(0, 9).forEach(prompt -> ann.post("/hooks/prompt", call).expect(200));

        assertThat(codex.prompt("Hello")).doesNotContain("memory_add");
        assertThat(IntStream.rangeClosed(11, 20)
                        .filter(prompt ->
                                ann.post("/hooks/prompt", call).text("block").contains("memory_add")))
                .containsExactly(20);
    }
}
