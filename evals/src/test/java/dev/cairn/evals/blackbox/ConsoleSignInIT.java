package dev.cairn.evals.blackbox;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Browser;
import dev.cairn.evals.harness.PlainVisitor;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Rest;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.net.URI;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@BlackBox
class ConsoleSignInIT {
    @Test
    @Tag(BlackBox.STANDALONE)
    void tokenSignsInLeadsToThePageAskedForAndSignsOut(User ann, Stack stack) {
        Browser browser = Browser.visiting(stack, "en-GB").open("/jobs?status=failed");

        browser.field("Your token").fill("not-a-token");
        browser.button("Sign in").click();
        assertThat(browser.refusal()).containsText("unknown, expired or revoked");
        browser.field("Your token").fill(ann.token());
        browser.button("Sign in").click();
        assertThat(browser.main()).containsText("No job has this status");

        browser.page().getByText(ann.name()).click();
        browser.button("Sign out").click();
        assertThat(browser.notice()).containsText("signed out");
        assertThat(browser.open("/jobs").main()).containsText("Sign in to Cairn");
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void linkFromTheCommandWorksOnceInTheBrowsersLanguage(User ann, Stack stack) {
        String link = ann.cli().run("open").expect(0).out().strip();

        assertThat(Browser.visiting(stack, "zh-CN").open(link).open("/jobs").main())
                .containsText("还没有作业");
        assertThat(addressBar(stack).get(pathOf(link)).expect(401).body()).contains("has been used");
    }

    @Test
    void sessionIsGuardedOpensNoApiAndEndsWithItsToken(User ann, Stack stack) {
        Reply token = ann.post("/tokens", Body.of("name", "browser", "kind", "person"))
                .expect(201);
        String cookie = sessionCookie(stack.as(ann.name(), token.text("token")), stack);
        assertThat(cookie).containsIgnoringCase("HttpOnly").contains("SameSite=Lax");
        Rest browser = stack.anonymous().root().header("Cookie", cookie.split(";", -1)[0]);

        assertThat(browser.get("/jobs").expect(200).header("Content-Security-Policy"))
                .contains("default-src 'none'")
                .doesNotContain("unsafe");
        browser.get("/api/v1/status").problem(401);
        browser.get("/memories/../api/v1/status").expect(404);
        browser.get("/").expect(200);
        browser.post("/sign-out", "csrf=wrong").expect(403);
        browser.post("/sign-out", "back=/").expect(403);
        browser.header("Origin", "https://example.com").get("/jobs").expect(403);
        browser.get("/jobs?status=%00").expect(400);
        browser.get("/jobs?space=nobodys").expect(404);
        assertThat(browser.header("Accept", "text/html")
                        .get("/nowhere")
                        .expect(404)
                        .body())
                .contains("no such page");

        ann.delete("/tokens/" + token.text("id")).expect(204);
        assertThat(browser.get("/jobs").expect(303).header("Location")).startsWith("/sign-in");
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void agentGetsNoLinkAndAnotherSiteCannotUseOneUnasked(User ann, Stack stack) {
        ann.agent().post("/sign-in-links", Body.of()).problem(403);
        String link = pathOf(ann.post("/sign-in-links", Body.of()).text("url"));

        Rest visitor = stack.anonymous().root();
        assertThat(visitor.header("Sec-Fetch-Site", "cross-site")
                        .get(link)
                        .expect(200)
                        .body())
                .contains("Go on only if that was you");
        assertThat(visitor.get(link).expect(200).body()).contains("Go on only if that was you");
        addressBar(stack).get(link).expect(303);
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void spaceOutlastsSigningInAndStaysInAPagesLinksAndFilters(User ann, Stack stack) {
        String team = ann.team();
        PlainVisitor visitor = new PlainVisitor(stack);
        Reply door =
                visitor.get(visitor.get("/review?space=" + team).expect(303).header("Location"));

        String next = visitor.submit(door, "/sign-in", "token", ann.token())
                .expect(303)
                .header("Location");
        assertThat(next).isEqualTo("/review?space=" + team);
        assertThat(visitor.get(next).expect(200).body())
                .contains("href=\"/review?space=" + team + "&amp;lang=zh\"")
                .containsPattern("action=\"/review\">\\s*<input type=\"hidden\" name=\"space\" value=\"" + team);
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void formLeftOpenByOneUserIsRefusedForTheNext(User ann, User bob, Stack stack) {
        PlainVisitor browser = PlainVisitor.of(ann, stack);
        Reply annsForm = browser.get("/memories/new");
        browser.submit(annsForm, "/sign-out").expect(303);
        browser.submit(browser.get("/sign-in"), "/sign-in", "token", bob.token())
                .expect(303);

        Reply refused = browser.submit(annsForm, "/memories", "content", "Ann's review is on the third of May.");

        assertThat(refused.expect(403).body()).contains("another session");
        assertThat(bob.get("/memories").expect(200).body()).doesNotContain("third of May");
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void pagesLeaveTheApiAndItsDocumentAlone(User ann) {
        ann.delete("/status").problem(405);
        assertThat(ann.get("/status").headers().allValues("Set-Cookie")).isEmpty();
        assertThat(ann.root().get("/q/openapi").expect(200).body()).doesNotContain("/sign-out", "TemplateInstance");
    }

    private static String sessionCookie(User user, Stack stack) {
        String link = user.post("/sign-in-links", Body.of()).expect(201).text("url");
        return addressBar(stack).get(pathOf(link)).expect(303).header("Set-Cookie");
    }

    private static Rest addressBar(Stack stack) {
        return stack.anonymous().root().header("Sec-Fetch-Site", "none");
    }

    private static String pathOf(String link) {
        return URI.create(link).getPath() + "?" + URI.create(link).getQuery();
    }
}
