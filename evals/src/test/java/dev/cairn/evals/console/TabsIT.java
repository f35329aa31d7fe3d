package dev.cairn.evals.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Browser;
import dev.cairn.evals.harness.PlainVisitor;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A page keeps its own space and its browser's time zone, whatever other tabs do. */
@BlackBox
@Tag(BlackBox.STANDALONE)
class TabsIT {
    private static final String NOTE = "My dentist is on Harbour Street.";
    private static final Pattern ADDRESS = Pattern.compile("(?:<a [^>]*?href|hx-get)=\"(/[^\"]*)");
    private static final Pattern FORM = Pattern.compile("(?s)<form [^>]*?action=\"([^\"]*)\".*?</form>");
    private static final Pattern SWITCHER = Pattern.compile("(?s)<details class=\"menu spaces\">.*?</details>");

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
        assertThat(own.notice()).hasText("The memory is saved.");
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
    void everyLinkFormAndRedirectKeepsThePagesSpace(User ann, Stack stack) {
        String team = ann.name() + "-demo";
        ann.cli().run("demo", "--space", team).expect(0);
        PlainVisitor visitor = PlainVisitor.of(ann, stack);
        Queue<String> unvisited = new ArrayDeque<>(List.of("/?space=" + team, "/search?q=deploy&space=" + team));
        Set<String> kinds = new HashSet<>();
        Set<String> actions = new HashSet<>();

        for (String address = unvisited.poll(); address != null; address = unvisited.poll()) {
            assertThat(address).containsPattern("[?&]space=" + team + "($|[&#])");
            if (!kinds.add(
                    address.replaceAll("/[^/?]*\\d[^/?]*", "/id").replaceAll("=[^&]*|[&?]?(lang|theme)=\\w+", ""))) {
                continue;
            }
            Reply page = visitor.get(address.replaceFirst("#.*", ""));
            if (page.status() == 303) {
                unvisited.add(page.header("Location"));
                continue;
            }
            String html =
                    SWITCHER.matcher(page.expect(200).body()).replaceFirst("").replace("&amp;", "&");
            ADDRESS.matcher(html).results().forEach(link -> unvisited.add(link.group(1)));
            FORM.matcher(html).results().forEach(form -> {
                actions.add(form.group(1));
                assertThat(form.group()).contains("name=\"space\" value=\"" + team + "\"");
            });
        }
        assertThat(kinds).hasSizeGreaterThan(30);
        assertThat(actions).hasSizeGreaterThan(20);

        Reply projects = visitor.get("/projects?space=" + team);
        visitor.get("/?space=personal");
        assertThat(visitor.submit(projects, "/projects", "name", "till").header("Location"))
                .isEqualTo("/projects/till?space=" + team);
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

        Locator hit = browser.open("/search?q=standup").main().locator("a.hit");
        browser.field("As of").fill("2025-03-04T19:30");
        browser.button("Search").click();
        assertThat(hit).hasText("The standup is at nine.");
        browser.field("As of").fill("2025-03-04T20:30");
        browser.button("Search").click();
        assertThat(hit).hasText("The standup is at ten.");
    }
}
