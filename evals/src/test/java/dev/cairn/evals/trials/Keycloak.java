package dev.cairn.evals.trials;

import static org.awaitility.Awaitility.await;

import dev.cairn.evals.harness.Cli;
import dev.cairn.evals.harness.Rest;
import dev.cairn.evals.harness.Stack;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Keycloak's own distribution, from Maven, on loopback and with its data in memory. */
final class Keycloak implements AutoCloseable {
    private static final String VERSION = "26.7.3";
    private static final Path FOLDER = Path.of("target", "keycloak-" + VERSION).toAbsolutePath();

    private final URI url = URI.create("http://127.0.0.1:" + Stack.freePort());
    private final Process process;

    Keycloak() throws IOException {
        if (!Files.exists(FOLDER)) {
            new Cli(System.getenv(), FOLDER.getParent(), "")
                    .runScript(
                            "mvnw",
                            "--batch-mode",
                            "--file=" + Path.of("../pom.xml").toAbsolutePath(),
                            "--non-recursive",
                            "dependency:unpack",
                            "-Dartifact=org.keycloak:keycloak-quarkus-dist:" + VERSION + ":zip",
                            "-Dmdep.overWriteReleases",
                            "-DoutputDirectory=" + FOLDER.getParent())
                    .expect(0);
        }
        ProcessBuilder command = new ProcessBuilder(
                        "sh",
                        FOLDER.resolve("bin/kc.sh").toString(),
                        "start-dev",
                        "--db=dev-mem",
                        "--http-host=127.0.0.1",
                        "--http-port=" + url.getPort())
                .redirectErrorStream(true)
                .redirectOutput(FOLDER.resolve("output.log").toFile());
        command.environment()
                .putAll(Map.of(
                        "KC_BOOTSTRAP_ADMIN_USERNAME", "admin",
                        "KC_BOOTSTRAP_ADMIN_PASSWORD", "admin",
                        "JAVA_OPTS_APPEND", "-XX:TieredStopAtLevel=1"));
        process = command.start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        await().atMost(Stack.PATIENCE.multipliedBy(4)).ignoreExceptions().until(() -> admin() != null);
    }

    String issuer(String realm) {
        return url + "/realms/" + realm;
    }

    /** Its token lasts a minute. */
    Rest admin() {
        String token = token("master", "client_id=admin-cli&username=admin&password=admin");
        return new Rest(url, Map.of("Authorization", "Bearer " + token)).root();
    }

    String token(String realm, String login) {
        return new Rest(url, Map.of("Content-Type", "application/x-www-form-urlencoded"))
                .root()
                .post("/realms/" + realm + "/protocol/openid-connect/token", "grant_type=password&" + login)
                .expect(200)
                .text("access_token");
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroy);
        process.destroy();
    }
}
