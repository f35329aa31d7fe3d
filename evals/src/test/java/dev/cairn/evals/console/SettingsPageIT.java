package dev.cairn.evals.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Browser;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@BlackBox
@Tag(BlackBox.STANDALONE)
class SettingsPageIT {
    @Test
    void rulesAreTriedBeforeTheyAreSaved(User ann) {
        Browser browser = Browser.of(ann, "/settings");
        browser.field("Reject texts with these words").fill("lorem ipsum");
        browser.field("Sample texts").fill("The page says lorem ipsum for now.\nWe deploy on Tuesdays.");

        browser.button("Try the rules").click();
        assertThat(browser.main().locator("li .chip")).hasText(new String[] {"Rejected", "Admitted"});
        assertThat(browser.main().locator("li .chip").last()).isInViewport();
        assertThat(ann.get("/admission").text("version")).isEqualTo("0");

        browser.button("Save").click();
        assertThat(browser.notice()).containsText("Saved");
        assertThat(ann.remember("global", "The page says lorem ipsum for now.").text("result/outcome"))
                .isEqualTo("rejected");

        ann.put("/admission", Body.of("scope", "global", "rules", Body.of("min_length", 20)))
                .expect(200);
        browser.button("Save").click();
        assertThat(browser.refusal()).containsText("Somebody changed this");
        browser.follow("Audit log");
        assertThat(browser.main()).containsText("admission.changed");
    }

    @Test
    void aRefusedFormKeepsItsInputAndSaysWhyBesideTheField(User ann) {
        Browser browser = Browser.of(ann, "/settings/members");
        browser.field("Name of the space").fill("My Team");
        browser.button("Create").click();
        assertThat(browser.refusal()).containsText("letters, digits");
        assertThat(browser.refusal()).isInViewport();
        assertThat(browser.field("Name of the space")).hasValue("My Team");
        assertThat(browser.field("Name of the space")).hasAttribute("aria-invalid", "true");

        browser.open("/settings").field("Rules of").fill("My Project");
        browser.button("Show").click();
        assertThat(browser.refusal()).containsText("repo:billing");
        assertThat(browser.field("Rules of")).hasValue("My Project");
        browser.field("Rules of").fill("repo:till");
        browser.button("Show").click();
        assertThat(browser.page()).hasURL(Pattern.compile("scope=repo%3Atill"));
        browser.page().goBack();
        assertThat(browser.field("Rules of")).hasValue("global");
    }

    @Test
    void tokenIsShownOnceAndCanBeRevoked(User ann, Stack stack) {
        Browser browser = Browser.of(ann, "/settings/tokens");
        browser.field("What it is for").fill("nightly job");
        browser.button("Make a token").click();
        User agent = stack.as(ann.name(), browser.main().locator(".copy pre").innerText());
        agent.get("/status").expect(200);

        browser.button("Revoke").click();

        assertThat(browser.notice()).containsText("revoked");
        assertThat(browser.main()).not().containsText(agent.token());
        agent.get("/status").expect(401);
    }

    @Test
    void adminAddsAReaderWhoSeesNoControls(User ann, User bob) {
        String team = ann.team();
        Browser admin = Browser.of(ann, "/settings/members?space=" + team);
        admin.field("An existing user's name").fill(bob.name());
        admin.main().locator("form.fields select").selectOption("reader");
        admin.button("Add member").click();
        assertThat(admin.notice()).containsText("Saved");

        admin.field("An existing user's name").fill(bob.name());
        admin.button("Add member").click();
        assertThat(admin.page().locator("body")).containsText("added already");

        Browser reader = Browser.of(bob, "/settings/members");
        reader.button("Accept").click();
        assertThat(reader.notice()).containsText("joined");
        assertThat(reader.main()).containsText(ann.name());
        assertThat(reader.button("Add member")).hasCount(0);
        for (String tab : new String[] {"Admission", "Retention", "Connect"}) {
            reader.follow(tab);
            assertThat(reader.main().locator("[aria-current]")).hasText(tab);
            assertThat(reader.button("Save")).hasCount(0);
        }

        List<String> asked = new ArrayList<>();
        reader.page().onDialog(dialog -> asked.add(dialog.message()));
        reader.open("/settings/members?space=" + team).button("Leave").click();
        assertThat(reader.page().locator(".spaces summary")).containsText("personal");
        assertThat(asked)
                .singleElement()
                .asString()
                .startsWith("Leave this space?")
                .contains(team);
    }
}
