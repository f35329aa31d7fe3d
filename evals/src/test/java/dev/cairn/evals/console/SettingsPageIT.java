package dev.cairn.evals.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Locator;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Browser;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
        assertThat(browser.main()).containsText("Changed the admission rules");
        assertThat(browser.open("/settings?scope=repo:till").main().locator(".panes"))
                .containsText(Pattern.compile("Inherited from the space.*Fewest characters\\s*20", Pattern.DOTALL));
    }

    @Test
    void theAuditLogIsFoundByOrdinaryWordsInEitherLanguage(User ann) {
        String token = ann.post("/tokens", Body.of("name", "nightly job")).text("id");
        ann.delete("/tokens/" + token);
        ann.post("/projects", Body.of("name", "till", "aliases", List.of("register")));
        ann.patch("/projects/till", Body.of("status", "archived")).expect(200);
        Browser browser = Browser.of(ann, "/settings/audit");
        Map.of(
                        "revoking tokens",
                        "Revoked a token nightly job",
                        "Who deleted the token?",
                        "Revoked a token nightly job",
                        "撤销",
                        "Revoked a token nightly job",
                        "alias",
                        "Added an alias to a project repo:till",
                        "archive till",
                        "Archived a project")
                .forEach((words, row) -> {
                    browser.open("/settings/audit?q=" + URLEncoder.encode(words, StandardCharsets.UTF_8));
                    assertThat(browser.main().locator("li")).containsText(row);
                });
    }

    @Test
    void whatWouldBeRefusedIsNotOfferedAndAnExpiredTokenSaysSo(User ann, Stack stack) {
        assertThat(Browser.of(ann, "/settings/members?space=" + ann.team()).button("Leave"))
                .hasCount(0);
        User spare = stack.admin().withToken("kind", "person");
        Locator first =
                Browser.of(spare, "/settings/tokens").main().locator("li").first();
        assertThat(first).containsText("CAIRN_ADMIN_TOKEN");
        assertThat(first.locator("button")).hasCount(0);

        User brief = ann.withToken("expires_at", Instant.now().plusSeconds(5).toString());
        await().atMost(Stack.PATIENCE).until(() -> brief.get("/me").status() == 401);
        assertThat(Browser.of(ann, "/settings/tokens").main().locator("li").last())
                .containsText("Expired");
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

        browser.field("Name of the space").fill(ann.name() + "-team");
        browser.button("Create").click();
        assertThat(browser.notice()).containsText("The space is made");
        browser.field("Name of the space").fill("public");
        browser.button("Create").click();
        assertThat(browser.refusal()).containsText("taken");
        assertThat(browser.page().locator(".toast")).hasCount(0);

        browser.open("/conversations/erasures").main().locator("textarea").fill("a");
        browser.button("Preview").click();
        assertThat(browser.main().locator("textarea")).hasAttribute("aria-invalid", "true");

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
