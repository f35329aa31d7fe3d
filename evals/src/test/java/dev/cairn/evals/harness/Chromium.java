package dev.cairn.evals.harness;

import static org.junit.jupiter.api.Assumptions.abort;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The machine's own Chromium, started once for a run. Playwright downloads no browser, and this one resolves no name. */
final class Chromium {
    private static final List<String> NAMES = List.of("chromium", "google-chrome", "chromium-browser");
    private static final List<String> QUIET = List.of(
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-domain-reliability",
            "--disable-sync",
            "--no-pings",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost");

    /** It bounds a failing test, and measures nothing. */
    private static final double PATIENCE_MILLIS =
            Long.getLong("cairn.browser.seconds", Stack.PATIENCE.toSeconds()) * 1000.0;

    private static com.microsoft.playwright.Browser running;

    private Chromium() {}

    static synchronized BrowserContext newContext(com.microsoft.playwright.Browser.NewContextOptions options) {
        if (running == null) {
            Path program = program().orElseGet(Chromium::missing);
            // Its driver ends the browser when this JVM's pipe closes.
            running = Playwright.create(
                            new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")))
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(program)
                            .setArgs(QUIET));
            PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
        }
        BrowserContext context = running.newContext(options);
        context.setDefaultTimeout(PATIENCE_MILLIS);
        return context;
    }

    private static Optional<Path> program() {
        List<String> folders = List.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1));
        return Stream.concat(
                        Stream.ofNullable(System.getenv("CAIRN_TEST_BROWSER")).map(Path::of),
                        NAMES.stream().flatMap(name -> folders.stream().map(folder -> Path.of(folder, name))))
                .filter(Files::isExecutable)
                .findFirst();
    }

    private static Path missing() {
        String reason = "No Chromium is on the PATH, and CAIRN_TEST_BROWSER names none.";
        if (Boolean.parseBoolean(System.getenv("CI"))) {
            throw new AssertionError(reason + " With CI=true the console's tests must run.");
        }
        System.err.println("SKIPPED a test of the console in a browser. " + reason);
        return abort(reason);
    }
}
