package dev.cairn.evals.blackbox;

import static dev.cairn.evals.harness.Body.assistantTurn;
import static dev.cairn.evals.harness.Body.userTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Mcp;
import dev.cairn.evals.harness.Mcp.Result;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.User;
import java.util.List;
import org.junit.jupiter.api.Test;

@BlackBox
class RecallToolsIT {
    private static final String SHOP = "repo:shop";
    private static final String QUEUE = "Orders are queued in RabbitMQ";

    @Test
    void searchAnswersInTheShapeThatItsArgumentsAskFor(User ann) {
        long id = ann.remember(SHOP, QUEUE, "key", "queue", "tags", List.of("infra", "mq"))
                .number("result.memory_id");
        ann.converse(SHOP, "s", userTurn("Let us queue the orders overnight."));
        Mcp mcp = ann.mcp();

        Result recalled = mcp.call("memory_search", "query", "orders queue", "scope", SHOP);
        assertThat(recalled.each("hits", "id")).containsExactly("queue");
        assertThat(recalled.text("hits.0.memory_type")).isEqualTo("semantic");
        assertThat(recalled.at("archive_hits.0").fieldNames())
                .toIterable()
                .containsExactly("source", "session_id", "line");
        assertThat(recalled.text("block")).contains("overnight");

        Result listed = mcp.call("memory_search", "query", "orders queue", "top_k", 3);
        assertThat(listed.number("count")).isEqualTo(1);
        assertThat(listed.number("results.0.id")).isEqualTo(id);
        assertThat(listed.text("results.0.tags")).isEqualTo("infra,mq");
        assertThat(listed.text("results.0.match_type")).isEqualTo("fts+vector");
        assertThat(mcp.error("memory_search", "query", " ")).contains("query");
    }

    @Test
    void everySearchOfAMisspeltProjectNamesTheNearest(User ann) {
        ann.remember(SHOP, QUEUE);
        Mcp mcp = all(ann);

        assertThat(List.of(
                        mcp.call("memory_search", "query", "orders", "scope", "repo:shpo", "top_k", 3),
                        mcp.call("context_search", "query", "orders", "project", "shpo"),
                        mcp.call("knowledge_recall", "query", "orders", "project", "shpo")))
                .extracting(reply -> reply.text("unknown_scope.nearest.0"))
                .containsOnly(SHOP);
        assertThat(ann.cli()
                        .run("search", "orders", "--scope", "repo:shpo")
                        .expect(0)
                        .err())
                .contains("repo:shpo", SHOP);
    }

    @Test
    void archiveIsSearchedBySessionAndReadAroundAHit(User ann, User bob) {
        ann.converse(
                SHOP,
                "one",
                userTurn("Hello."),
                userTurn("The port is 8443."),
                assistantTurn("Noted."),
                userTurn("Bye."));
        ann.converse(SHOP, "two", userTurn("The port was changed."));
        Mcp mcp = ann.mcp();

        Result found = mcp.call("memory_archive_search", "query", "port", "scope", SHOP, "session_id", "one");
        assertThat(found.each("hits", "session_id")).containsOnly("one");
        assertThat(found.text("block")).startsWith("<raw_history>").contains("8443");

        Object[] place = {"source", found.text("hits.0.source"), "session_id", "one", "around_line", 2, "window", 1};
        assertThat(mcp.call("memory_archive_read", place).each("records", "line"))
                .containsExactly("1", "2", "3");
        assertThat(bob.mcp().call("memory_archive_read", place).text("status")).isEqualTo("not_found");
    }

    @Test
    void contextHoldsTheProfileThenRecallAndNoReferenceMemory(User ann) {
        ann.remember("global", "Ann works in Lisbon and writes Kotlin", "kind", "profile");
        ann.remember(SHOP, "Orders must never be deleted", "tier", "pinned");
        ann.remember(SHOP, QUEUE);
        ann.remember(SHOP, "The orders queue manual is in the wiki", "tier", "reference");

        Result context = ann.mcp().call("memory_context", "scope", SHOP, "query", "orders queue");

        assertThat(context.text("sections.profile")).contains("Lisbon", "never be deleted");
        assertThat(context.text("sections.recall")).contains(QUEUE).doesNotContain("never be deleted", "manual");
        assertThat(context.text("block"))
                .isEqualTo(context.text("sections.profile") + "\n\n" + context.text("sections.recall"));
        assertThat(ann.found(SHOP, "orders queue manual")).contains("The orders queue manual is in the wiki");
        assertThat(ann.post("/context", Body.of("scope", SHOP)).text("sections.recall"))
                .isEmpty();
        for (int budget : List.of(1, 300, 700)) {
            Reply small = ann.post("/context", Body.of("scope", SHOP, "query", "orders", "max_chars", budget));
            assertThat(small.text("block")).hasSizeLessThanOrEqualTo(budget);
        }
    }

    @Test
    void memoryIsReadAtThreeDepths(User ann, User bob) {
        String runbook = "Restart the queue workers first. "
                + "Then check the next gauge. ".repeat(80).strip();
        long id = ann.remember(SHOP, runbook, "kind", "procedure").number("result.memory_id");
        ann.remember(SHOP, QUEUE);
        Mcp mcp = all(ann);

        Result found =
                mcp.call("context_search", "query", "queue", "project", "shop", "content_types", List.of("playbook"));
        assertThat(found.each("results", "id")).containsExactly(String.valueOf(id));
        assertThat(found.text("results.0.l0")).startsWith("Restart").hasSizeLessThanOrEqualTo(240);
        assertThat(mcp.call("context_read", "id", id).text("content")).hasSizeBetween(1000, 1200);
        assertThat(mcp.call("context_read", "id", id, "layer", "l2").text("content"))
                .isEqualTo(runbook);
        bob.get("/context/memories/" + id).problem(404);
    }

    @Test
    void projectIsFoundByPathOrByMention(User ann) {
        long id = ann.remember("repo:web-shop", QUEUE).number("result.memory_id");
        ann.remember("repo:shop", "The old shop runs on Perl");
        Mcp mcp = all(ann);

        Result start = mcp.call("context_session_start", "project", "/home/ann/Web_Shop/", "query", "orders queue");
        assertThat(start.number("selected_ids.0")).isEqualTo(id);
        assertThat(start.number("used_chars")).isEqualTo(start.text("block").length());

        Result history = mcp.call("context_project_recall", "query", "Any news on web-shop?");
        assertThat(history.at("matched_projects").toString()).isEqualTo("[\"web-shop\"]");
        assertThat(history.text("block")).contains(QUEUE).doesNotContain("Perl");
    }

    @Test
    void knowledgeLeadsToTheDialogueInPages(User ann, User bob) {
        ann.converse(
                SHOP,
                "s",
                userTurn("Why do refunds stall?"),
                Body.of("role", "tool", "content", "exit 1"),
                assistantTurn("A lock is held."));
        Mcp mcp = all(ann);

        long archive = mcp.call("knowledge_recall", "project", "shop", "query", "refunds stall")
                .number("history.0.archive_id");
        assertThat(mcp.call("knowledge_recall", "project", "shop", "query", "").number("history.0.archive_id"))
                .isEqualTo(archive);

        Result first = mcp.call("conversation_read", "project", "shop", "archive_id", archive, "max_chars", 10);
        Result rest = mcp.call(
                "conversation_read", "project", "shop", "archive_id", archive, "offset", first.number("next_offset"));
        assertThat(first.text("text") + rest.text("text"))
                .isEqualTo("user: Why do refunds stall?\n\nassistant: A lock is held.");
        assertThat(rest.at("next_offset").isNull()).isTrue();
        bob.post("/archive/dialogue", Body.of("project", "shop", "archive_id", archive))
                .problem(404);
    }

    @Test
    void rebuiltIndexIsConsistentAndFindsTheSame(User ann) {
        ann.remember(SHOP, QUEUE);
        ann.converse(SHOP, "s", userTurn("Let us queue the orders overnight."));
        List<String> before = ann.found(SHOP, "orders queue");

        assertThat(ann.cli().run("reindex", "--rebuild", "--json").expect(0).number("vectors"))
                .isEqualTo(2);

        assertThat(ann.found(SHOP, "orders queue")).hasSize(2).isEqualTo(before);
        assertThat(all(ann).call("memory_consistency_check").text("status")).isEqualTo("ok");
        assertThat(all(ann).call("context_status").number("status_counts.active"))
                .isEqualTo(1);
    }

    private static Mcp all(User user) {
        return user.mcp(Mcp.Transport.STREAMABLE_HTTP, "?tools=all");
    }
}
