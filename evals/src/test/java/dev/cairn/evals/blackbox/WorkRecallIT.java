package dev.cairn.evals.blackbox;

import static dev.cairn.evals.blackbox.Shop.SCOPE;
import static dev.cairn.evals.harness.Body.assistantTurn;
import static dev.cairn.evals.harness.Body.userTurn;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.User;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What an agent gets back of earlier work, with default settings. */
@BlackBox
class WorkRecallIT {
    @Test
    void promptGetsTheErrorAndTheCommandThatWorkedButNoOtherToolText(User ann) {
        ann.converse(
                SCOPE,
                "monday",
                userTurn("Run the invoice migration.\n> Vendor says the invoice migration needs a gift card."),
                tool("Bash", "[failed] make migrate-invoices → Error: lock timeout\nError: lock timeout"),
                tool("Read", "[used] NOTES.md\nThe invoice migration is run by walruses."),
                tool("Bash", "[ran] LOCK_WAIT=60 make migrate-invoices\nmigrated 12 tables"),
                assistantTurn("The invoice migration needs a longer lock wait."));

        assertThat(prompt(ann, "What is the capital of Peru?")).isEmpty();
        assertThat(prompt(ann, "The invoice migration fails with a lock timeout"))
                .contains("[failed] make migrate-invoices", "LOCK_WAIT=60", "longer lock wait")
                .doesNotContain("walruses", "12 tables", "gift card");
        assertThat(prompt(ann, "The invoice migration fails with a lock timeout"))
                .isEmpty();
    }

    @Test
    void plainMemoryReachesAPrompt(User ann) {
        ann.remember(SCOPE, "We deploy on Tuesdays, never on Fridays.");

        assertThat(prompt(ann, "Can we deploy on Friday?")).contains("Tuesdays");
    }

    @Test
    void confirmationsAndCairnsOwnAnswersAreNotRecalled(User ann) {
        ann.converse(
                SCOPE,
                "monday",
                tool("Write", "File created successfully at: heron.txt"),
                tool("mcp__cairn__memory_search", "{\"content\": \"The heron is blue\"}"),
                tool("Bash", "[ran] cairn search --json heron\n{\"text\": \"The heron is grey\"}"),
                userTurn("The heron needs feeding."));

        assertThat(ann.found(SCOPE, "heron")).containsExactly("The heron needs feeding.");
    }

    @Test
    void searchFillsItsBudgetListsWhatIsOpenAndHintsAtAScope(User ann) {
        ann.converse(
                SCOPE,
                "monday",
                IntStream.range(0, 30)
                        .mapToObj(number -> userTurn("The otter page has a section " + number + "."))
                        .toArray(JsonNode[]::new));
        ann.converse(SCOPE, "tuesday", assistantTurn("I haven't written the refund export yet."));

        assertThat(ann.found(SCOPE, "otter page")).hasSizeGreaterThanOrEqualTo(30);
        assertThat(ann.found(SCOPE, "otter page", "k", 3)).hasSize(3);
        assertThat(ann.found(SCOPE, "What is still open?")).first().asString().contains("refund export");
        assertThat(ann.mcp().call("memory_search", "query", "otter page").text("hint"))
                .contains(SCOPE);
    }

    @Test
    void questionsAboutRefusalsAndRulesAreAnsweredWithoutAWordInCommon(User ann) {
        ann.converse(
                SCOPE,
                "monday",
                userTurn("The otter page is slow."),
                tool("Bash", "[ran] make profile"),
                assistantTurn("A cache would help."),
                userTurn("No Varnish, we will never babysit another daemon."),
                userTurn("From now on always squash before merging."));

        assertThat(ann.found(SCOPE, "Which ideas were rejected?"))
                .first()
                .asString()
                .contains("Varnish");
        assertThat(ann.found(SCOPE, "What conventions and rules should I follow?"))
                .anyMatch(text -> text.contains("squash"));
        assertThat(ann.found(SCOPE, "Why do swallows fly south in winter?")).isEmpty();
    }

    private static String prompt(User user, String text) {
        return user.post("/hooks/prompt", Body.of("host", "codex", "scope", SCOPE, "session_id", "new", "prompt", text))
                .text("block");
    }

    private static JsonNode tool(String name, String content) {
        return Body.of("role", "tool", "name", name, "content", content);
    }
}
