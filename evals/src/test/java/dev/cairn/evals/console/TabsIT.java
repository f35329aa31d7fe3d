package dev.cairn.evals.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Browser;
import dev.cairn.evals.harness.User;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A page keeps its own space and its browser's time zone, whatever other tabs do. */
@BlackBox
@Tag(BlackBox.STANDALONE)
class TabsIT {
    private static final String NOTE = "My dentist is on Harbour Street.";

    @Test
    void twoTabsEachWriteToTheSpaceThatTheyShow(User ann) {
        String team = ann.team();
        Browser own = Browser.of(ann, "/memories");
        Browser shared = own.tab("/settings?space=" + team);
        assertThat(own.page()).hasURL(Pattern.compile("space=personal"));

        own.follow("Add a memory");
        assertThat(own.main().locator("form")).containsText("Space personal");
        own.field("Content").fill(NOTE);
        shared.follow("Members");
        own.button("Save").click();
        assertThat(own.notice()).containsText("Space personal");
        assertThat(ann.get("/memories?space=personal").each("items", "content")).containsExactly(NOTE);
        assertThat(ann.get("/memories?space=" + team).body()).doesNotContain(NOTE);

        List<String> asked = new ArrayList<>();
        own.page().onDialog(dialog -> asked.add(dialog.message()));
        own.open("/settings?space=personal");
        shared.follow("Retention");
        own.follow("Retention");
        own.main().locator("[name=days]").fill("7");
        own.button("Save").click();
        assertThat(own.main()).containsText("7 days");
        assertThat(asked).singleElement().asString().contains("personal");
        shared.page().reload();
        assertThat(shared.main()).containsText(team);
        assertThat(shared.main()).not().containsText("7 days");

        shared.page().keyboard().press("/");
        assertThat(shared.page()).hasURL(Pattern.compile("/search\\?space=" + team));
    }

    @Test
    void publishingToEveryoneIsNeverPreselected(User ann) {
        ann.remember("global", NOTE);
        Browser browser = Browser.of(ann, "/memories");
        browser.field("Select all").check();
        browser.button("Publish…").click();

        assertThat(browser.field("Publish to")).hasValue("");
        assertThat(browser.main().locator("select:invalid")).hasCount(1);
    }

    @Test
    void datesAreShownAndTakenInTheBrowsersZone(User ann) {
        ann.remember("global", "The standup is at nine.", "key", "standup", "valid_from", "2024-01-01");
        String memory = "/memories/"
                + ann.remember(
                                "global",
                                "The standup is at ten.",
                                "key",
                                "standup",
                                "valid_from",
                                "2025-03-05T04:00:00Z")
                        .text("result.memory_id");
        Browser browser = Browser.of(ann, memory, "America/Los_Angeles");
        assertThat(browser.main().locator(".timeline")).containsText("2025-03-04");

        Locator hit = browser.open("/search?q=standup").main().locator("a.text");
        browser.field("As of").fill("2025-03-04T19:30");
        browser.button("Search").click();
        assertThat(hit).hasText("The standup is at nine.");
        browser.field("As of").fill("2025-03-04T20:30");
        browser.button("Search").click();
        assertThat(hit).hasText("The standup is at ten.");
    }
}
