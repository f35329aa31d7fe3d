package dev.cairn.evals.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Browser;
import dev.cairn.evals.harness.PlainVisitor;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Joining a team, and giving it memories, in a browser. */
@BlackBox
@Tag(BlackBox.STANDALONE)
class TeamPagesIT {
    private static final String SHOP = "repo:shop";
    private static final String TUESDAY = "We deploy the shop on Tuesdays.";
    private static final String THURSDAY = "We deploy the shop on Thursdays.";

    @Test
    void anInvitationLeadsFromItsLinkToAFirstMemory(User ann, Stack stack) {
        String team = stack.admin().team();
        String name = ann.name() + "-friend";
        Browser admin = Browser.of(stack.admin(), "/settings/members?space=" + team);
        admin.field("The new user's name").fill(name);
        admin.button("Invite").click();
        Locator shown = admin.main().locator(".copy pre").first();
        assertThat(shown).isInViewport();
        String link = shown.innerText();

        Browser newcomer = Browser.visiting(stack, "en-GB").open(link).open(link);
        assertThat(newcomer.main()).containsText(team);
        newcomer.button("Accept the invitation").click();
        assertThat(newcomer.main()).containsText("connect claude-code");
        assertThat(newcomer.main().locator("pre").last()).hasCSS("text-align", "start");
        User friend =
                stack.as(name, newcomer.main().locator(".copy pre").first().innerText());
        newcomer.follow("Add a memory");
        newcomer.field("Content").fill(TUESDAY);
        newcomer.button("Save").click();
        assertThat(newcomer.notice()).containsText("The memory is saved");
        assertThat(friend.agent().found("global", "When do we deploy the shop?"))
                .containsExactly(TUESDAY);
        assertThat(stack.admin().get("/memories?space=" + team).each("items", "content"))
                .containsExactly(TUESDAY);

        newcomer.open("/jobs?space=" + team).follow("Open it");
        assertThat(newcomer.main().locator("h1")).hasText(TUESDAY);
        for (String page : List.of("/", "/memories", "/projects", "/conversations", "/settings/connect")) {
            assertThat(newcomer.open(page).main()).not().containsText("./cairn");
        }
        newcomer.follow("Make a token");
        assertThat(newcomer.main().locator("[name=kind]")).hasValue("person");
        assertThat(admin.open("/settings/audit?q=invite&space=" + team).main().locator("li"))
                .containsText(name);

        assertThat(Browser.visiting(stack, "zh-CN").open(link).main()).containsText("这份邀请已被使用");
    }

    @Test
    void aLinkToATeamsProjectLeadsThroughAcceptingItsSpace(User ann, User bob) {
        String team = ann.team();
        ann.remember(SHOP, TUESDAY, "space", team);
        ann.put("/spaces/" + team + "/members/" + bob.name(), Body.of("role", "reader"));
        Browser browser = Browser.of(bob, "/projects/shop?space=" + team);
        assertThat(browser.main()).containsText("The space " + team + " waits for you");
        browser.button("Accept").click();
        assertThat(browser.notice()).containsText("joined");
        assertThat(browser.open("/projects/shop").page().locator(".spaces summary"))
                .containsText(team);
        assertThat(browser.page()).hasURL(Pattern.compile("space=" + team));
        assertThat(Browser.of(ann, "/settings/audit?space=" + team)
                        .main()
                        .locator("li")
                        .first())
                .containsText(Pattern.compile("Joined a space.*" + bob.name(), Pattern.DOTALL));
    }

    @Test
    void aLinkWithNoSpaceNeverOpensTheWrongProjectOfThatName(User ann, User bob) {
        String team = ann.team();
        ann.admit(team, bob, "writer");
        bob.remember(SHOP, THURSDAY);
        String task = ann.post(
                        "/tasks/begin?space=" + team,
                        Body.of("workspace_path", "/shop", "project", "shop", "objective", "Add vouchers"))
                .text("workstream_id");

        Browser browser = Browser.of(bob, "/projects/shop", "Europe/Paris");
        assertThat(browser.page().locator("body")).hasAttribute("data-timezone", "Europe/Paris");
        browser.follow(team);
        assertThat(browser.main()).containsText("Add vouchers");
        assertThat(browser.open("/projects/shop/tasks/" + task).main().locator("h1"))
                .hasText("Add vouchers");
        assertThat(browser.page()).hasURL(Pattern.compile("space=" + team));
    }

    @Test
    void aPublicationFollowsItsMemoryWhenAskedTo(User ann) {
        String team = ann.team();
        String twoLines = TUESDAY + "\nAsk in `#ops` first.";
        String memory = "/memories/" + ann.remember(SHOP, twoLines).text("result.memory_id");
        Browser browser = Browser.of(ann, memory);
        List<String> asked = new ArrayList<>();
        browser.page().onDialog(dialog -> asked.add(dialog.message()));
        browser.button("Publish…").click();
        browser.button("Publish").click();
        assertThat(browser.notice()).containsText("Published: 1");
        assertThat(browser.main().locator("li code")).hasText("#ops");
        assertThat(browser.main().locator("li .prose")).containsText(TUESDAY);
        List<String> published = contents(ann, team);
        assertThat(published).singleElement().asString().isEqualToNormalizingWhitespace(twoLines);
        assertThat(browser.open(memory).main()).containsText("Published to " + team);
        assertThat(browser.main().locator("h1")).hasText(TUESDAY);
        assertThat(browser.main().locator(".columns .prose").first()).hasText("Ask in #ops first.");

        browser.main().locator("details.card > summary").first().click();
        browser.field("Content").fill(THURSDAY);
        browser.button("Save as a new version").click();
        assertThat(browser.main()).containsText("Update the publication too?");
        assertThat(contents(ann, team)).isEqualTo(published);
        browser.button("Update the publication").click();
        assertThat(browser.notice()).containsText("publication is updated");
        assertThat(browser.main()).not().containsText("too?");
        assertThat(contents(ann, team)).containsExactly(THURSDAY);

        browser.open("/memories").field("Select all").check();
        browser.button("Delete").click();
        assertThat(browser.main()).containsText("Unpublish it too?");
        browser.button("Unpublish").click();
        assertThat(browser.notice()).containsText("no longer published");
        assertThat(asked).singleElement().asString().contains(team);
        assertThat(contents(ann, team)).isEmpty();
    }

    @Test
    void aShareIsPreviewedStartedSeenAndStopped(User ann) {
        String team = ann.team();
        String memory =
                "/memories/" + ann.remember(SHOP, TUESDAY, "kind", "decision").text("result.memory_id");
        Browser browser = Browser.of(ann, "/memories/shares");
        browser.button("Preview").click();
        assertThat(browser.main()).containsText(TUESDAY);
        assertThat(contents(ann, team)).isEmpty();
        browser.button("Start sharing").click();
        assertThat(browser.notice()).containsText("is shared");
        browser.button("Preview").click();
        assertThat(browser.main().locator("[data-result] .prose")).hasText(TUESDAY);
        assertThat(browser.button("Start sharing")).hasCount(0);
        assertThat(browser.open("/settings/audit?q=sharing&space=" + team)
                        .main()
                        .locator("li"))
                .containsText(SHOP);
        assertThat(browser.open(memory).main()).containsText("Shared with " + team);
        browser.follow("Open the copy");
        assertThat(browser.main()).containsText("It comes from " + ann.name());

        browser.open("/memories/shares").field("Take the copies back").check();
        browser.button("Stop sharing").click();
        assertThat(browser.notice()).containsText("taken back: 1");
        assertThat(browser.open("/settings/audit?q=sharing&space=" + team)
                        .main()
                        .locator("li .chip"))
                .hasText(new String[] {SHOP, SHOP});
        assertThat(contents(ann, team)).isEmpty();
    }

    @Test
    void savingSaysWhenAMemoryWasKnownConflictsOrHasExpired(User ann, Stack stack) {
        String known = "/memories/"
                + ann.remember("global", "The till listens on port 8080.", "tags", List.of("till"))
                        .text("result.memory_id");
        PlainVisitor visitor = PlainVisitor.of(ann, stack);

        assertThat(save(visitor, "The till listens on port 8080.", "tier", "pinned", "tags", "ports"))
                .contains("Cairn knew this already. That memory now has");
        assertThat(ann.get(known).text("tier")).isEqualTo("pinned");
        assertThat(ann.get(known).at("tags")).extracting(JsonNode::asText).containsExactlyInAnyOrder("till", "ports");
        assertThat(save(visitor, "The till listens on port 9090.")).contains("conflicts with another memory");
        assertThat(save(visitor, TUESDAY, "expires_at", "2020-01-01")).contains("has already expired");

        ann.remember("global", "The cache holds 200 entries.");
        String other = "/memories/"
                + ann.remember("global", "Refunds take about a week.").text("result.memory_id");
        Reply edited = visitor.submit(visitor.get(other), other + "/edit", "content", "The cache holds 500 entries.");
        assertThat(visitor.get(edited.expect(303).header("Location")).body()).contains("conflicts with another memory");
    }

    private static String save(PlainVisitor visitor, String content, String... more) {
        String[] typed = Stream.concat(Stream.of("scope", "global", "content", content), Stream.of(more))
                .toArray(String[]::new);
        return visitor.get(visitor.submit(visitor.get("/memories/new"), "/memories", typed)
                        .expect(303)
                        .header("Location"))
                .body();
    }

    private static List<String> contents(User user, String space) {
        return user.get("/memories?space=" + space).each("items", "content");
    }
}
