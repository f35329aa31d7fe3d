package dev.cairn.evals.trials;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Chat;
import dev.cairn.evals.harness.Cli;
import dev.cairn.evals.harness.Laptop;
import dev.cairn.evals.harness.Mcp;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import dev.cairn.formats.settings.EnvFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds the released commit from this clone's history, unless -Dcairn.release names a folder that holds its build. */
class UpgradeTrial {
    private static final String RELEASE = "04de3d4";
    private static final List<String> HOSTS = List.of("claude-code", "codex");

    @TempDir
    Path folder;

    @Test
    void homeOfTheReleaseKeepsItsDataJobsAndHooks() throws IOException {
        try (Stack stack = Stack.separate()) {
            Laptop laptop = laptopOf(stack);
            Cli released = laptop.cli().through(release());
            released.run("up").expect(0);
            User owner = stack.as(
                    "admin", EnvFile.read(stack.home().resolve("secrets.env")).get("CAIRN_ADMIN_TOKEN"));
            owner.remember("global", "Answers use metric units.", "tier", "pinned");
            owner.remember("global", "The safe is behind the barometer.");
            User ann =
                    stack.as("ann", owner.post("/users", Body.of("name", "ann")).text("token"));
            Path shop = laptop.clone("shop", "https://example.com/acme/shop.git");
            HOSTS.forEach(host -> released.run("connect", host).expect(0));
            List<Chat> chats =
                    HOSTS.stream().map(host -> laptop.open(host, shop)).toList();
            say(chats, "The lamp burns paraffin.");
            awaitTurns(owner, "paraffin");
            String export = owner.get("/export").expect(200).body();

            // With the server down, the hooks keep what is said. With no slots, the server keeps its jobs.
            released.run("down").expect(0);
            say(chats, "The stairs are granite.");
            configure(stack, "CAIRN_JOBS_FAST_SLOTS=0");
            released.run("up").expect(0);
            configure(stack, "");
            List<Reply> jobs = List.of(
                    owner.post("/memories", Body.of("scope", "global", "content", "The foghorn is tested on Sundays.")),
                    owner.post(
                            "/conversations",
                            Body.of("scope", "global", "turns", List.of(Body.userTurn("The ferry leaves at noon.")))),
                    owner.post("/erasures", Body.of("scope", "global", "phrases", List.of("barometer"))));
            Reply imported = ann.header("Content-Type", "application/x-ndjson").post("/import", export);
            assertThat(jobs)
                    .allMatch(job -> owner.get("/jobs/" + job.text("job_id"))
                            .text("status")
                            .equals("queued"));
            Map<Path, String> hookFiles = hookFiles(laptop);

            Path backup =
                    Path.of(laptop.cli().run("upgrade", "--json").expect(0).text("backup"));

            assertThat(backup).isNotEmptyFile();
            jobs.forEach(owner::succeeded);
            ann.succeeded(imported);
            assertThat(owner.found("global", "foghorn ferry safe barometer").toString())
                    .contains("tested on Sundays", "leaves at noon")
                    .doesNotContain("barometer");
            assertThat(ann.found("global", "safe barometer").toString()).contains("barometer");
            assertThat(hookFiles(laptop)).isEqualTo(hookFiles);
            assertThat(stack.home().resolve("bin/cairn-cli.jar"))
                    .hasSameBinaryContentAs(Path.of("../clients/cli/target/cairn-cli.jar"));
            say(chats, "The gallery rail is brass.");
            for (String word : List.of("brass", "granite", "paraffin")) {
                awaitTurns(owner, word);
            }
            for (String host : HOSTS) {
                assertThat(laptop.open(host, shop).start()).contains("metric units");
                Mcp bridge =
                        laptop.cli().through(stack.home().resolve("bin/cairn")).mcp("--host", host);
                assertThat(bridge.call("memory_search", "query", "foghorn", "scope", "global")
                                .json()
                                .toString())
                        .contains("Sundays");
                bridge.client().close();
            }
            assertThat(owner.get("/jobs?status=failed").each("items", "job_id")).isEmpty();

            assertThat(laptop.cli().run("doctor").out()).contains("earlier version", "Run `cairn connect codex`");
            HOSTS.forEach(host -> laptop.cli().run("connect", host).expect(0));
            assertThat(laptop.cli().run("doctor").out().lines())
                    .filteredOn(line -> line.startsWith("failed"))
                    .as("all but the trust that a user gives inside Codex")
                    .allMatch(line -> line.contains("codex hook trust"));
        }
    }

    /** The server's own machine: its home is the laptop's ~/.cairn. */
    private Laptop laptopOf(Stack stack) throws IOException {
        Path home = Files.createDirectory(folder.resolve("user"));
        Files.createSymbolicLink(home.resolve(".cairn"), stack.home());
        Map<String, String> environment = new HashMap<>(stack.cli().environment());
        environment
                .keySet()
                .removeIf(name -> !name.startsWith("CAIRN_")
                        && !Set.of("PATH", "JAVA_HOME").contains(name));
        environment.put("HOME", home.toString());
        configure(stack, "");
        return new Laptop(home, new Cli(environment, home, ""));
    }

    /** A loaded test machine must not make a hook give up. */
    private static void configure(Stack stack, String setting) throws IOException {
        Files.writeString(stack.home().resolve("config.env"), "CAIRN_HOOK_TIMEOUT=100s\n" + setting + "\n");
    }

    private Path release() {
        String built = System.getProperty("cairn.release");
        if (built != null) {
            return Path.of(built, "cairn");
        }
        new Cli(System.getenv(), folder, "", Path.of("/bin/sh"))
                .run("-ec", """
                        git clone --quiet --no-checkout "$0" release
                        cd release
                        git checkout --quiet "$1"
                        ./mvnw --batch-mode --quiet -Dquick -Dmaven.test.skip -DstandaloneOnly \\
                          --also-make --projects libs/embedded,clients/cli,deploy/standalone package
                        """, Path.of("..").toAbsolutePath().toString(), RELEASE)
                .expect(0);
        return folder.resolve("release/cairn");
    }

    private static void say(List<Chat> chats, String words) throws IOException {
        for (Chat chat : chats) {
            chat.say(words + " Chat " + chats.indexOf(chat), "Noted.").stop();
        }
    }

    /** Each host's turn is stored, and only once. */
    private static void awaitTurns(User owner, String word) {
        await().atMost(Stack.PATIENCE)
                .untilAsserted(() -> assertThat(owner.get("/export").body().lines())
                        .filteredOn(line -> line.contains("\"type\":\"turn\"") && line.contains(word))
                        .hasSameSizeAs(HOSTS));
    }

    private static Map<Path, String> hookFiles(Laptop laptop) throws IOException {
        Map<Path, String> files = new HashMap<>();
        for (String name :
                List.of(".claude/settings.json", ".claude.json", ".codex/hooks.json", ".codex/config.toml")) {
            files.put(Path.of(name), Files.readString(laptop.home().resolve(name)));
        }
        return files;
    }
}
