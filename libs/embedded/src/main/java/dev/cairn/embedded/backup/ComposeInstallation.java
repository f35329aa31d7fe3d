package dev.cairn.embedded.backup;

import dev.cairn.core.error.CairnException;
import dev.cairn.embedded.host.ExternalCommand;
import dev.cairn.embedded.host.ProgressPrinter;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** An installation that runs in the containers of compose.yaml, controlled through {@code docker compose}. */
public final class ComposeInstallation implements Installation {
    private static final String SECRETS = "/var/lib/cairn/" + Settings.SECRETS_FILE;
    private static final List<String> SERVICES =
            List.of("memory-gateway", "ingest-worker", "retrieval-service", "evolve-worker");

    private final Path project;
    private final ExternalCommand compose;
    private final ProgressPrinter progress;

    private ComposeInstallation(Path project, ExternalCommand compose, ProgressPrinter progress) {
        this.project = project;
        this.compose = compose;
        this.progress = progress;
    }

    /**
     * Returns the installation of this Compose project, after starting its database container if that is not running.
     */
    public static ComposeInstallation open(Path project, Map<String, String> environment, ProgressPrinter progress)
            throws IOException, InterruptedException {
        Path docker = ExternalCommand.find("docker", environment.getOrDefault("PATH", ""))
                .orElseThrow(() -> CairnException.unavailable(
                        "docker_missing", "--compose needs the docker command on the PATH."));
        ExternalCommand compose = new ExternalCommand(
                List.of(docker.toString(), "compose", "--project-directory", project.toString()), environment);
        ComposeInstallation installation = new ComposeInstallation(project, compose, progress);
        installation.run(compose.with("up", "--detach", "--wait", "--no-recreate", "postgres"), "");
        return installation;
    }

    /** Builds the images from the checkout. The running containers are not disturbed. */
    public void build() throws IOException, InterruptedException {
        progress.during("Building the images", () -> run(compose.with("build"), ""));
    }

    @Override
    public ExternalCommand client(String program) {
        return inPostgres(program, "--username=cairn", "--dbname=cairn");
    }

    @Override
    public Map<String, String> secrets() throws IOException, InterruptedException {
        Map<String, String> secrets = new TreeMap<>();
        // The output is filtered, because Compose may print its own warnings between the file's lines.
        run(inPostgres("cat", SECRETS), "")
                .lines()
                .filter(line -> line.matches("CAIRN_\\w+=.*"))
                .forEach(line ->
                        secrets.put(line.substring(0, line.indexOf('=')), line.substring(line.indexOf('=') + 1)));
        return secrets;
    }

    /** Writes the secrets without quotes, because the containers' scripts read each value literally. */
    @Override
    public void setSecrets(Map<String, String> secrets) throws IOException, InterruptedException {
        run(
                inPostgres("sh", "-c", "umask 077 && cat >\"$0.part\" && mv \"$0.part\" \"$0\"", SECRETS),
                secrets.entrySet().stream()
                        .map(secret -> secret.getKey() + "=" + secret.getValue() + "\n")
                        .collect(Collectors.joining()));
    }

    @Override
    public Path settingsFile() {
        return project.resolve(".env");
    }

    @Override
    public Path backups() {
        return project.resolve("backups");
    }

    @Override
    public boolean stopServices() throws IOException, InterruptedException {
        boolean running = run(compose.with("ps", "--services", "--status=running"), "")
                .lines()
                .anyMatch(SERVICES::contains);
        progress.during("Stopping the services", () -> run(compose.with("stop").with(SERVICES), ""));
        return running;
    }

    /** Does nothing, because Docker does not restart a container that was told to stop. */
    @Override
    public void keepStopped() {}

    @Override
    public void start() throws IOException, InterruptedException {
        progress.during("Starting the containers", () -> run(compose.with("up", "--detach", "--wait"), ""));
    }

    private ExternalCommand inPostgres(String... words) {
        return compose.with("exec", "-T", "postgres").with(words);
    }

    private String run(ExternalCommand command, String input) throws IOException, InterruptedException {
        return command.run(input).orFail("compose_failed", "This failed: " + command);
    }
}
