package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Cli;
import dev.cairn.evals.harness.Cli.Run;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A second home, run from a release archive outside the checkout. */
@BlackBox
@Tag(BlackBox.STANDALONE)
@Tag(BlackBox.RESTARTS)
class BackupIT {
    private static final String FACT = "The lighthouse key hangs behind the barometer.";

    @TempDir
    Path folder;

    private Cli release;
    private int port;

    @Test
    void aReleaseRestoresABackupIntoANewHomeUpgradesItAndRefusesANewerSchema(User ann, Stack stack) throws Exception {
        ann.remember("global", FACT);
        Object[] turns = IntStream.range(0, 100)
                .mapToObj(night -> Body.userTurn("On night " + night + " the lamp burned."))
                .toArray();
        ann.post("/conversations", Body.of("scope", "repo:log", "session_id", "nights", "turns", turns))
                .expect(202);
        Path backup = Path.of(
                stack.cli().run("backup", folder.toString(), "--json").expect(0).text("file"));
        assertThat(permissions(backup)).isEqualTo("rw-------");
        assertThat(stack.cli().run("restore", backup.toString()).expect(1).err())
                .contains("--replace");

        unpackRelease(stack);
        try {
            release.run("restore", backup.toString()).expect(0);
            release.run("up").expect(0);
            Cli asAnn = release.with(Map.of("CAIRN_TOKEN", ann.token()));
            assertThat(permissions(folder.resolve("home/secrets.env"))).isEqualTo("rw-------");
            assertThat(folder.resolve("home/secrets.env"))
                    .content()
                    .contains(stack.admin().token());
            asAnn.run("remember", "--wait=0", "The foghorn is tested on Sundays.")
                    .expect(0);

            Run upgrade = release.run("upgrade", "--json").expect(0);

            assertThat(Path.of(upgrade.text("backup"))).isNotEmptyFile();
            for (String words : List.of(FACT, "On night 99 the lamp burned.", "The foghorn is tested on Sundays.")) {
                await().atMost(Stack.PATIENCE)
                        .until(() -> asAnn.run("search", words).expect(0).out().contains(words));
            }
            String revoked =
                    asAnn.run("token", "create", "laptop").expect(0).out().strip();
            String earlier = release.run("backup", "--json").expect(0).text("file");
            asAnn.run("token", "revoke", "laptop").expect(0);
            asAnn.run("forget", "night 99", "--phrase", "barometer", "--yes").expect(0);
            Run restore = release.run("restore", "--replace", earlier).expect(0);

            assertThat(asAnn.run("search", "night 99 98 barometer").expect(0).out())
                    .contains("On night 98")
                    .doesNotContain("On night 99", FACT);
            assertThat(restore.out()).contains("have been repeated", "Tokens made since");
            release.with(Map.of("CAIRN_TOKEN", revoked)).run("search", "lamp").expect(4);
            assertThat(asAnn.run("audit", "--json").expect(0).out()).containsOnlyOnce("token.revoked");

            release.run("down").expect(0);
            assertThat(release.run("restore", "--replace", earlier).expect(0).out())
                    .contains("answers 503 until");
            assertThat(firstSearchAfterUp(ann)).contains("On night 98").doesNotContain("On night 99", FACT);
            assertThat(asAnn.run("audit", "--json").expect(0).out()).containsOnlyOnce("token.revoked");

            Run newer = release.run(
                    "restore", "--replace", fromANewerVersion(backup).toString());
            assertThat(newer.expect(1).err()).contains("schema version 9999", "newer Cairn");
        } finally {
            release.run("down");
        }
    }

    /** Searches without a break while the server starts, and gives the first reply that is no refusal. */
    private String firstSearchAfterUp(User ann) throws Exception {
        HttpRequest search = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/api/v1/search"))
                .header("Authorization", "Bearer " + ann.token())
                .header("Content-Type", "application/json")
                .POST(BodyPublishers.ofString(
                        Body.of("query", "night 99 98 barometer", "scope", "*").toString()))
                .build();
        HttpClient client = HttpClient.newHttpClient();
        CompletableFuture<Run> up = CompletableFuture.supplyAsync(() -> release.run("up"));
        try {
            return await().atMost(Stack.PATIENCE)
                    .pollInterval(Duration.ofMillis(20))
                    .ignoreExceptions()
                    .until(() -> client.send(search, BodyHandlers.ofString()), reply -> reply.statusCode() != 503)
                    .body();
        } finally {
            up.get().expect(0);
        }
    }

    private void unpackRelease(Stack stack) throws IOException, InterruptedException {
        // Under root, PostgreSQL runs as another user, who must be able to pass through.
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx--x--x"));
        String archive =
                stack.cli().run("release", folder.toString()).expect(0).out().strip();
        assertThat(new ProcessBuilder("tar", "-xzf", archive, "-C", folder.toString())
                        .start()
                        .waitFor())
                .isZero();
        port = Stack.freePort();
        Map<String, String> settings = Map.of(
                "CAIRN_HOME",
                folder.resolve("home").toString(),
                "CAIRN_PORT",
                String.valueOf(port),
                "CAIRN_NO_BUILD",
                "0");
        release = stack.cli().with(settings).in(folder).through(Path.of(archive.replace(".tar.gz", ""), "cairn"));
    }

    /** The manifest is left as it is, so that the refusal has to come from the server. */
    private Path fromANewerVersion(Path backup) throws IOException {
        Path newer = folder.resolve("newer.zip");
        try (ZipFile zip = new ZipFile(backup.toFile());
                ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(newer))) {
            for (String name : List.of("manifest.json", "database.sql")) {
                out.putNextEntry(new ZipEntry(name));
                zip.getInputStream(zip.getEntry(name)).transferTo(out);
            }
            out.write(
                    "insert into public.flyway_schema_history values (9999, '9999', 'later', 'SQL', 'V9999__later.sql', 1, 'cairn', now(), 1, true);"
                            .getBytes(StandardCharsets.UTF_8));
        }
        return newer;
    }

    private static String permissions(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }
}
