package dev.cairn.evals.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser.NewContextOptions;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.RequestOptions;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * One person's window on the console, closed when the test ends. The test fails if a page ran into a script error, a
 * alert, the content policy or a server error, or asked another server for anything.
 */
public final class Browser {
    private static final List<Browser> OPEN = new CopyOnWriteArrayList<>();

    private final URI server;
    private final Page page;
    private final List<String> faults = new ArrayList<>();

    private Browser(URI server, String locale, String zone) {
        this(
                server,
                Chromium.newContext(new NewContextOptions()
                                .setBaseURL(server.toString())
                                .setLocale(locale)
                                .setTimezoneId(zone))
                        .newPage());
    }

    private Browser(URI server, Page page) {
        this.server = server;
        this.page = page;
        page.onPageError(faults::add);
        page.onDialog(dialog -> {
            faultIf(!dialog.type().equals("confirm"), "A dialog said " + dialog.message());
            dialog.accept();
        });
        page.onConsoleMessage(message -> faultIf(message.text().contains("Content Security Policy"), message.text()));
        page.onRequest(request -> faultIf(!request.url().startsWith(server.toString()), "Asked for " + request.url()));
        page.onResponse(reply -> faultIf(reply.status() >= 500, reply.url() + " answered " + reply.status()));
        OPEN.add(this);
    }

    /** Not signed in; {@code locale} is such as {@code en-GB}. */
    public static Browser visiting(Stack stack, String locale) {
        return new Browser(stack.url(), locale, "UTC");
    }

    /** Signed in by a one-time link, and at the path. */
    public static Browser of(User user, String path) {
        return of(user, path, "UTC");
    }

    /** The same, on a machine in this time zone. */
    public static Browser of(User user, String path, String zone) {
        URI link = URI.create(user.post("/sign-in-links", Body.of()).expect(201).text("url"));
        Browser browser = new Browser(link.resolve("/"), "en-GB", zone);
        browser.page
                .context()
                .request()
                .get(link.toString(), RequestOptions.create().setHeader("Sec-Fetch-Site", "none"));
        return browser.open(path);
    }

    /** Another tab of this window, which shares its cookies. */
    public Browser tab(String path) {
        return new Browser(server, page.context().newPage()).open(path);
    }

    public Page page() {
        return page;
    }

    public Browser open(String path) {
        page.navigate(path);
        return this;
    }

    public Locator main() {
        return page.locator("main");
    }

    /** What the console says after a change. */
    public Locator notice() {
        return page.locator("#notice");
    }

    /** Why a form was refused, which is said in or below that form. */
    public Locator refusal() {
        return main().locator("#refusal");
    }

    public Locator button(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    /** Follows the first link in the page's content whose text holds this, and waits for the page. */
    public void follow(String text) {
        main().getByRole(AriaRole.LINK, new Locator.GetByRoleOptions().setName(text))
                .first()
                .click();
        page.waitForLoadState();
    }

    /** The control of this label, among those in view. */
    public Locator field(String label) {
        return main().getByLabel(label)
                .filter(new Locator.FilterOptions().setVisible(true))
                .first();
    }

    /** Opens the folded part with this heading. */
    public void unfold(String heading) {
        main().locator("summary", new Locator.LocatorOptions().setHasText(heading))
                .first()
                .click();
    }

    static void closeAll() {
        List<Browser> browsers = List.copyOf(OPEN);
        OPEN.clear();
        browsers.forEach(browser -> browser.page.context().close());
        assertThat(browsers).flatMap(browser -> browser.faults).isEmpty();
    }

    private void faultIf(boolean wrong, String fault) {
        if (wrong) {
            faults.add(fault);
        }
    }
}
