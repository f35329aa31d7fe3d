package dev.cairn.evals.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Browser;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@BlackBox
@Tag(BlackBox.STANDALONE)
class EvolvePageIT {
    @Test
    void mergeInTheDemoIsPromotedAndRolledBack(User ann, Stack stack) {
        String space = "demo-" + ann.name();
        ann.cli().run("demo", "--space", space).expect(0);
        String archived = "/memories?status=archived&space=" + space;
        assertThat(ann.get("/memories?scope=repo:lantern&space=personal").each("items", "id"))
                .isEmpty();
        String link = ann.cli().run("open", "--space", space).expect(0).out().strip();
        Browser browser = Browser.visiting(stack, "en-GB").open(link);
        int waiting = ann.get("/proposals?status=needs_review&space=" + space)
                .each("items", "id")
                .size();
        assertThat(waiting).isPositive();
        assertThat(browser.main()).containsText(waiting + " in Evolve");
        Locator merge = browser.open("/evolve?space=" + space)
                .main()
                .locator("article", new Locator.LocatorOptions().setHasText("Campsite photos"))
                .filter(new Locator.FilterOptions().setHasText("Merge"));
        assertThat(merge).containsText("Retention: passed");
        assertThat(merge.locator(".panes > div", new Locator.LocatorOptions().setHasText("Stays"))
                        .locator("ins, del"))
                .hasCount(0);

        merge.getByText("Promote").click();
        assertThat(browser.notice()).containsText("Promoted");
        assertThat(ann.get(archived).each("items", "content"))
                .singleElement()
                .asString()
                .contains("Campsite photos");

        merge.getByText("Roll back").click();
        assertThat(browser.notice()).containsText("Rolled back");
        assertThat(ann.get(archived).each("items", "content")).isEmpty();

        ann.job("/erasures", Body.of("space", space, "phrases", List.of("staging database is refreshed")));
        Locator emptied = browser.open("/evolve?status=needs_review&space=" + space)
                .main()
                .locator("article", new Locator.LocatorOptions().setHasText("has been erased"));
        assertThat(emptied.locator("button")).hasText("Reject");
    }
}
