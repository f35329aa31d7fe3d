package dev.cairn.evals.blackbox;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Browser;
import dev.cairn.evals.harness.PlainVisitor;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@BlackBox
@Tag(BlackBox.STANDALONE)
class ConsoleReviewIT {
    @Test
    void itemIsRewordedAndTheRestAreDiscardedInABatchThatBecomesGuidance(User ann) {
        doubt(ann, "Refunds perhaps take five days.");
        Browser browser = Browser.of(ann, "/review");
        assertThat(browser.main()).containsText("Low confidence");

        browser.unfold("Modify it first");
        browser.field("Your wording").fill("Refunds take three working days.");
        browser.button("Approve this wording").click();
        assertThat(browser.main()).containsText("No memory waits for review");
        assertThat(Claims.active(ann)).containsExactly("Refunds take three working days.");

        doubt(ann, "The sandbox cluster seems to be slow.");
        doubt(ann, "Invoices leave the sandbox cluster as PDF files.");
        browser.open("/review/batch").field("Answer").selectOption("discard");
        browser.field("That hold the phrase").fill("sandbox cluster");
        browser.field("Except those with").fill("invoices");
        browser.button("Preview").click();
        assertThat(browser.main()).containsText("Would be discarded: 1");
        browser.field("Answer later items").check();
        browser.button("Apply").click();
        assertThat(browser.main()).containsText("Discard “sandbox cluster”");

        browser.open("/review").button("Approve").click();
        assertThat(browser.notice()).containsText("Approved");
        assertThat(Claims.active(ann)).hasSize(2).noneMatch(content -> content.contains("slow"));

        ann.remember(Claims.SCOPE, "The till opens at eight.", "key", "opening");
        ann.remember(Claims.SCOPE, "The till opens at nine.", "key", "opening", "confidence", "low");
        assertThat(browser.open("/review").main().locator("del")).hasText("eight");
        assertThat(browser.main()).containsText("Approving replaces");
    }

    @Test
    void answerIsRefusedIfTheMemoryWasEditedAfterThePageWasDrawn(User ann, Stack stack) {
        ann.remember(Claims.SCOPE, "The checkout service listens on port 8080.");
        Reply flagged = ann.remember(Claims.SCOPE, "The checkout service listens on port 9090.");
        String memory = "/memories/" + flagged.text("result.memory_id");
        String answer = "/review/" + flagged.text("result.review_id") + "/resolution";
        PlainVisitor visitor = PlainVisitor.of(ann, stack);
        Reply stale = visitor.get("/review");
        assertThat(stale.body()).contains("Replace the stored one").doesNotContain("Approving replaces");

        ann.patch(memory, Body.of("detail", "Only the staging one does.")).expect(200);
        assertThat(visitor.submit(stale, answer, "answer", "discard")
                        .expect(409)
                        .body())
                .contains("Somebody changed this");
        assertThat(ann.get(memory).text("status")).isEqualTo("active");

        visitor.submit(visitor.get("/review"), answer, "answer", "discard").expect(303);
        assertThat(Claims.active(ann)).hasSize(1);
    }

    @Test
    void addingUnderAKeyKeepsWhatIsNotGiven(User ann) {
        String memory = "/memories/"
                + ann.remember(
                                "global",
                                "The till opens at eight.",
                                "key",
                                "opening",
                                "tier",
                                "pinned",
                                "kind",
                                "decision",
                                "importance",
                                9,
                                "detail",
                                "Agreed with the landlord.",
                                "tags",
                                List.of("hours"))
                        .text("result.memory_id");
        Browser browser = Browser.of(ann, "/memories/new");
        browser.main().locator("[name=content]").fill("The till opens at nine.");
        browser.main().locator("[name=key]").fill("opening");
        browser.button("Save").click();
        assertThat(browser.notice()).isVisible();
        assertThat(ann.get(memory).text("content")).isEqualTo("The till opens at nine.");

        ann.mcp().call("memory_add", "content", "The till opens at ten.", "key", "opening", "scope", "global");
        ann.cli()
                .run("remember", "The till opens at noon.", "--key", "opening", "--scope", "global")
                .expect(0);

        assertThat(List.of("content", "tier", "kind", "importance", "detail", "tags.0"))
                .map(ann.get(memory)::text)
                .containsExactly(
                        "The till opens at noon.", "pinned", "decision", "9", "Agreed with the landlord.", "hours");

        ann.patch(memory, Body.of("content", "The till opens at one.")).expect(200);
        assertThat(ann.get(memory).text("detail")).isEqualTo("Agreed with the landlord.");
    }

    @Test
    void agentsQuestionIsAnswered(User ann) {
        String id = ann.agent()
                .post(
                        "/confirmations",
                        Body.of(
                                "message",
                                "Drop the old orders table?",
                                "restatement",
                                Body.of("table", "orders_2019")))
                .text("id");
        Browser browser = Browser.of(ann, "/review/confirmations");
        assertThat(browser.main()).containsText("orders_2019");

        browser.field("Your reply").fill("Export it first.");
        browser.button("With changes").click();
        assertThat(browser.main()).containsText("No questions");
        assertThat(ann.get("/confirmations/" + id).text("reply")).isEqualTo("Export it first.");
    }

    private static void doubt(User user, String content) {
        user.remember(Claims.SCOPE, content, "confidence", "low");
    }
}
