package dev.cairn.evals.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.cairn.evals.harness.Body.userTurn;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Keyboard;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.BoundingBox;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Browser;
import dev.cairn.evals.harness.PlainVisitor;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The home page shows what an agent is told, and what a person changes there reaches the agent. */
@BlackBox
@Tag(BlackBox.STANDALONE)
class ProjectPageIT {
    private static final String SHOP = "repo:shop";
    private static final String RULE = "From now on, never deploy the shop on Fridays.";
    private static final String CHOICE = "Decision: we use PostgreSQL for the orders, not MySQL.";
    private static final String OPEN = "We still need to fix the flaky checkout test, but leave that for next week.";
    private static final String REFUNDS = "Refunds above 200 euros need a manager's approval.";

    @Test
    void demoShowsAReversedDecisionASolvedErrorAndAnOpenItem(User ann) {
        String space = ann.name() + "-demo";
        ann.cli().run("demo", "--space", space).expect(0);
        Browser browser = Browser.of(ann, "/?space=" + space);

        assertThat(group(browser, "decisions")).containsText("Before: Confirmation emails go through RabbitMQ.");
        assertThat(group(browser, "solved")).containsText("55P03");
        assertThat(group(browser, "open")).containsText("leave that for next week");
        assertThat(browser.main().locator(".change")).containsText("outbox table");
        browser.unfold("Cairn gave it");
        assertThat(browser.main().locator(".given").first()).containsText("With a tool call");
        assertThat(browser.main()).containsText("None has called yet");
        assertThat(browser.main().locator(".chart")).hasCount(1);
    }

    @Test
    void quotesAreConfirmedReplacedAndDismissedInPlace(User ann) {
        ann.converse(
                SHOP,
                "first",
                userTurn("Let us look at the shop."),
                userTurn(RULE),
                userTurn(CHOICE),
                userTurn(OPEN),
                userTurn("Show me the list of products again."),
                Body.of("role", "assistant", "content", "The shop has forty products."));
        Browser browser = Browser.of(ann, "/");
        assertThat(browser.main().locator("h1")).hasText("shop");
        assertThat(group(browser, "rules")).containsText(RULE);
        assertThat(browser.main().locator("pre")).hasText(start(ann, "preview"));

        press(entry(browser, RULE), "Confirm");
        assertThat(entry(browser, RULE)).containsText("Confirmed");
        assertThat(entry(browser, RULE).locator(".cite")).hasText(RULE);
        reword(entry(browser, CHOICE), "Replace", "The orders are kept in SQLite.", "Use this from now on");
        assertThat(group(browser, "decisions")).containsText("Before: " + CHOICE);
        press(entry(browser, OPEN), "Dismiss");
        assertThat(browser.notice()).containsText("Dismissed");

        assertThat(start(ann, "next")).contains(RULE, "SQLite").doesNotContain("PostgreSQL", "flaky");
    }

    @Test
    void quotesThatAreCorrectedOrDismissedLeaveTheLastSessionToo(User ann) {
        ann.converse(SHOP, "only", userTurn("Let us look at the shop. " + RULE), userTurn(CHOICE + " " + OPEN));
        Browser browser = Browser.of(ann, "/");

        press(entry(browser, CHOICE), "Correct");
        assertThat(entry(browser, CHOICE).getByText("Confirm")).isHidden();
        entry(browser, CHOICE).locator("textarea:visible").fill("The orders are kept in SQLite.");
        press(entry(browser, CHOICE), "Save the correction");
        assertThat(entry(browser, "SQLite")).containsText("Confirmed");
        press(entry(browser, RULE), "Dismiss");
        assertThat(browser.notice()).containsText("Dismissed");

        assertThat(start(ann, "next"))
                .contains("SQLite", "user: Let us look at the shop.", "user: " + OPEN)
                .doesNotContain("PostgreSQL", "Fridays");
    }

    @Test
    void linesOfTheLastSessionAreConfirmedAndDismissed(User ann) {
        String reply = "The shop has forty products, in three warehouses.";
        ann.converse(
                SHOP,
                "only",
                userTurn("Let us look at the shop. " + RULE),
                Body.of("role", "assistant", "content", reply));
        Browser browser = Browser.of(ann, "/");
        Locator lines = browser.main().locator("#last li");

        press(lines.last(), "Confirm");
        assertThat(entry(browser, reply)).containsText("Confirmed");
        assertThat(entry(browser, reply).locator(".cite")).hasText(reply);
        press(lines, "Dismiss");
        assertThat(lines).hasCount(0);

        assertThat(start(ann, "next")).contains(reply, RULE).doesNotContain("Let us look", "assistant: ");
    }

    @Test
    void aSessionListsTheTaskAndWorkingMemoryThatItWasGiven(User ann) {
        ann.post("/tasks/begin", Body.of("workspace_path", "/shop", "project", "shop", "objective", "Add vouchers"))
                .expect(200);
        ann.put("/working-memory", Body.of("scope", SHOP, "goal", "Ship the vouchers"))
                .expect(200);
        assertThat(start(ann, "second")).contains("Add vouchers", "Ship the vouchers");
        capture(ann, "second", "personal");
        Browser browser = Browser.of(ann, "/");
        browser.unfold("Cairn gave it");

        assertThat(given(browser, "working memory")).isVisible();
        assertThat(browser.button("Did not help")).hasCount(0);
        press(given(browser, "Add vouchers"), "Add vouchers");
        assertThat(browser.main().locator("h1")).hasText("Add vouchers");
    }

    @Test
    void searchHitsAreRenderedWithTheirMatchesMarked(User ann) {
        ann.converse(SHOP, "only", userTurn("Why does the **build** fail? <b>See</b> `make build`."));
        for (String page : List.of("/search?q=build", "/conversations?q=build")) {
            Locator hit = Browser.of(ann, page).main().locator("a.hit");
            assertThat(hit).hasText("Why does the build fail? <b>See</b> make build.");
            assertThat(hit.locator("strong mark, code mark")).hasCount(2);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1280, 360})
    void aButtonFarDownThePageKeepsTheReadersPlace(int width, User ann) {
        ann.remember(SHOP, REFUNDS);
        ann.remember(SHOP, "To release:\n" + "\n1. Check the next shelf.".repeat(50), "kind", "procedure");
        Browser browser = Browser.of(ann, "/");
        browser.page().setViewportSize(width, 720);
        assertThat(entry(browser, REFUNDS)).not().isInViewport();

        press(entry(browser, REFUNDS), "Confirm");

        assertThat(entry(browser, REFUNDS)).containsText("Confirmed");
        browser.page().waitForLoadState();
        assertThat(browser.notice().locator(".toast")).isInViewport();
        assertThat(entry(browser, REFUNDS)).isInViewport();
    }

    @Test
    void correctionRewritesThePastAndReplacementDoesNot(User ann) {
        ann.remember(SHOP, "The till opens at eigth.", "valid_from", "2024-01-01");
        ann.remember("repo:till", REFUNDS);
        Browser browser = Browser.of(ann, "/");
        assertThat(browser.main().locator("h1")).hasText("till");
        browser.follow("shop");

        reword(entry(browser, "eigth"), "Correct", "The till opens at eight.", "Save the correction");
        assertThat(browser.notice()).containsText("Corrected");
        assertThat(browser.main().locator(".change")).hasCount(0);
        reword(entry(browser, "eight"), "Replace", "The till opens at nine.", "Use this from now on");
        assertThat(browser.main().locator(".change s")).hasText("The till opens at eight.");
        assertThat(ann.found(SHOP, "till opens", "as_of", "2025-01-01")).containsExactly("The till opens at eight.");

        press(entry(browser.open("/projects/shop"), "nine"), "Dismiss");
        assertThat(browser.main()).containsText("No longer holds");
        assertThat(start(ann, "next")).doesNotContain("The till opens");
    }

    @Test
    void whatDidNotHelpIsNoLongerGivenInThatProjectUntilItIsUndone(User ann) {
        String rule = "Never run `terraform apply` without a saved plan.";
        ann.remember("global", rule, "kind", "constraint");
        ann.converse(SHOP, "first", userTurn("Let us look at the shop."), userTurn(RULE));
        assertThat(start(ann, "second")).contains("terraform", RULE);
        assertThat(action(ann, "control")).contains("saved plan");
        capture(ann, "second", "personal");
        Browser browser = Browser.of(ann, "/");
        browser.unfold("Cairn gave it");

        press(given(browser, "terraform"), "Did not help");
        assertThat(given(browser, "terraform")).containsText("No longer given");
        press(given(browser, RULE), "Did not help");
        assertThat(browser.main()).containsText("2 did not help");
        assertThat(start(ann, "third")).doesNotContain("terraform", RULE);
        assertThat(prompt(ann, "fourth", "Can we deploy the shop on Fridays, with terraform apply?"))
                .doesNotContain("terraform", RULE);
        assertThat(action(ann, "fifth")).isEmpty();
        assertThat(ann.found(SHOP, "terraform apply")).contains(rule);
        assertThat(ann.post("/hooks/start", Body.of("host", "codex", "scope", "repo:till"))
                        .text("block"))
                .contains("terraform");

        press(given(browser, RULE), "Undo");
        assertThat(browser.notice()).containsText("again");
        assertThat(prompt(ann, "sixth", "Can we deploy the shop on Fridays, with terraform apply?"))
                .contains(RULE);
    }

    @Test
    void whatASessionWasGivenIsHiddenFromTeammatesAndGoesWhenErased(User ann, User bob, Stack stack) {
        String team = ann.team();
        ann.admit(team, bob, "writer");
        ann.converse(
                SHOP,
                "private",
                userTurn("Let us look at the shop."),
                userTurn("From now on, never invoice Quillfeather on Fridays."));
        assertThat(start(ann, "shared")).contains("Quillfeather");
        capture(ann, "shared", team);
        PlainVisitor owner = PlainVisitor.of(ann, stack);
        String home = "/?space=" + team;
        Reply page = owner.get(home);
        assertThat(page.body()).contains("Quillfeather");
        String mark = page.body().replaceFirst("(?s).*?action=\"(/conversations/\\d+/injections/\\d+).*", "$1");

        PlainVisitor teammate = PlainVisitor.of(bob, stack);
        Reply seen = teammate.get(home).expect(200);
        assertThat(seen.body()).contains("Tidy the product page").doesNotContain("Quillfeather", mark);

        ann.job("/erasures", Body.of("phrases", List.of("Quillfeather")));
        assertThat(owner.get(home).expect(200).body()).doesNotContain("Quillfeather");
    }

    @Test
    void paletteAndKeysSearchAndReview(User ann) {
        ann.remember(SHOP, REFUNDS);
        ann.remember(SHOP, "The checkout service listens on port 8080.");
        ann.remember(SHOP, "The checkout service listens on port 9090.");
        ann.remember(SHOP, "Parcels perhaps leave at noon.", "confidence", "low");
        Browser browser = Browser.of(ann, "/");
        Keyboard keys = browser.page().keyboard();

        keys.press("Control+k");
        keys.type("manager");
        assertThat(browser.page().locator("#suggestions")).containsText(REFUNDS);
        keys.press("ArrowDown");
        keys.press("Enter");
        assertThat(browser.main().locator("h1")).hasText(REFUNDS);
        assertThat(browser.page()).hasTitle(Pattern.compile("^Refunds above"));
        browser.page().waitForLoadState();
        keys.press("?");
        keys.type("refunds");
        keys.press("Enter");
        assertThat(browser.main().locator("mark")).hasText("Refunds");

        browser.page().waitForLoadState();
        keys.type("gr");
        Locator questions = browser.main().locator("article");
        assertThat(questions).hasCount(2);
        Locator ports = questions.filter(new Locator.FilterOptions().setHasText("8080"));
        assertThat(ports.locator(".panes .lead")).hasText(new String[] {
            "The checkout service listens on port 8080.", "The checkout service listens on port 9090."
        });
        assertThat(ports.locator(".answers > div").first())
                .containsText(Pattern.compile("Replace the stored one.*stays as history", Pattern.DOTALL));
        browser.page().waitForLoadState();
        keys.type("1j1");
        assertThat(questions).hasCount(1);
        assertThat(questions).isFocused();
        keys.press("1");
        assertThat(browser.main()).containsText("No memory waits for review");
        assertThat(ann.get("/memories").each("items", "content"))
                .containsExactlyInAnyOrder(
                        REFUNDS, "The checkout service listens on port 9090.", "Parcels perhaps leave at noon.");
    }

    @Test
    void memoriesAreFilteredAndSortedByTextAndConversationsAreRendered(User ann) {
        ann.remember(SHOP, "Vouchers take 10% off with `SAVE_10`.");
        ann.remember(SHOP, REFUNDS);
        ann.remember(SHOP, "退款需要经理批准后才能执行。");
        ann.converse(
                SHOP,
                "0b6f3a52",
                userTurn("Why does the **build** fail?"),
                Body.of("role", "tool", "content", "[failed] make test\nmissing separator"),
                Body.of("role", "assistant", "content", "Use a tab:\n\n```make\ntest:\n```"));
        Browser browser = Browser.of(ann, "/memories?order=text");
        Locator rows = browser.main().locator("a.title");
        assertThat(rows).containsText(new String[] {"Refunds", "Vouchers", "退款"});
        for (List<String> found :
                List.of(List.of("MANAGER refunds", "Refunds"), List.of("0%", "Vouchers"), List.of("经理", "退款"))) {
            browser.field("With the words").fill(found.get(0));
            browser.button("Filter").click();
            assertThat(rows).hasText(new Pattern[] {Pattern.compile("^" + found.get(1))});
        }

        browser.open("/conversations").follow("Why does the build fail?");
        assertThat(browser.main().locator("h1")).hasText("Why does the build fail?");
        assertThat(browser.main().locator(".prose pre")).hasText("test:");
        assertThat(browser.main().getByText("missing separator")).isHidden();
        browser.unfold("make test");
        assertThat(browser.main().getByText("missing separator")).isVisible();
    }

    @Test
    void onAPhoneAllNavigationIsInViewAndANoticeCoversNothing(User ann) {
        ann.remember(SHOP, REFUNDS);
        Browser browser = Browser.of(ann, "/");
        browser.page().setViewportSize(360, 740);
        press(entry(browser, REFUNDS), "Confirm");
        assertThat(browser.notice().locator(".toast")).isInViewport();

        BoundingBox notice = browser.notice().locator(".toast").boundingBox();
        for (Locator link : browser.page().locator(".side nav a").all()) {
            BoundingBox box = link.boundingBox();
            assertThat(box.x + box.width).isBetween(0.0, 360.0);
            assertThat(box.y + box.height).isLessThanOrEqualTo(notice.y);
        }
        assertThat(browser.main().boundingBox().y).isGreaterThanOrEqualTo(notice.y + notice.height);
    }

    private static Locator group(Browser browser, String heading) {
        return browser.main().locator(".group[data-is=" + heading + "]");
    }

    private static Locator entry(Browser browser, String text) {
        return browser.main().locator("[data-is] [data-item]").filter(new Locator.FilterOptions().setHasText(text));
    }

    private static Locator given(Browser browser, String text) {
        return browser.main().locator(".given li").filter(new Locator.FilterOptions().setHasText(text));
    }

    private static void press(Locator entry, String label) {
        entry.page().waitForLoadState();
        entry.getByText(label, new Locator.GetByTextOptions().setExact(true)).click();
    }

    private static void reword(Locator entry, String editor, String text, String button) {
        press(entry, editor);
        entry.locator("textarea:visible").fill(text);
        press(entry, button);
    }

    private static String start(User user, String session) {
        return hook(user, "start", Body.of("host", "codex", "scope", SHOP, "session_id", session));
    }

    private static String prompt(User user, String session, String prompt) {
        return hook(user, "prompt", Body.of("host", "codex", "scope", SHOP, "session_id", session, "prompt", prompt));
    }

    private static String action(User user, String session) {
        return hook(
                user,
                "action",
                Body.of("host", "codex", "scope", SHOP, "session_id", session, "command", "terraform apply"));
    }

    private static String hook(User user, String moment, Object body) {
        return user.post("/hooks/" + moment, body).expect(200).text("block");
    }

    private static void capture(User user, String session, String space) {
        user.post(
                        "/hooks/stop?space=" + space,
                        Body.of(
                                "host",
                                "codex",
                                "scope",
                                SHOP,
                                "session_id",
                                session,
                                "turns",
                                List.of(userTurn("Tidy the product page, please."))))
                .expect(202);
    }
}
