package dev.cairn.embedded.deployment;

import dev.cairn.embedded.backup.Installation;
import dev.cairn.embedded.host.ExternalCommand;
import dev.cairn.embedded.host.Ports;
import dev.cairn.embedded.host.ProgressPrinter;
import dev.cairn.embedded.postgres.PostgresDataFolder;
import dev.cairn.embedded.postgres.PostgresPrograms;
import dev.cairn.formats.settings.EnvFile;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The installation in a CAIRN_HOME, for backup, restore and upgrade. The caller must hold the home's lock. If
 * PostgreSQL is not running, it is started for the work. It is stopped again afterwards, unless the work has started
 * the services.
 */
final class HomeInstallation implements Installation {
    private static final Pattern PASSWORD =
            Pattern.compile("(?<=://)([^:@/]*):([^/]*)(?=@)|(?<=[?&])password=([^&]*)&?");

    private final Deployment deployment;
    private final CairnHome home;
    private final Path distribution;
    private final PostgresPrograms programs;
    private final String url;
    private final Optional<String> password;
    private boolean started;

    private HomeInstallation(
            Deployment deployment,
            Path distribution,
            PostgresPrograms programs,
            String url,
            Optional<String> password) {
        this.deployment = deployment;
        this.home = deployment.home();
        this.distribution = distribution;
        this.programs = programs;
        // The password is kept off the command line, which every user of the machine can read.
        Matcher given = PASSWORD.matcher(url.replaceFirst("^jdbc:", ""));
        this.password = given.find()
                ? Optional.of(URLDecoder.decode(
                        Objects.requireNonNullElse(given.group(2), given.group(3))
                                .replace("+", "%2B"),
                        StandardCharsets.UTF_8))
                : password;
        this.url = given.replaceAll("$1").replaceFirst("[?&]$", "");
    }

    static <T> T run(
            Deployment deployment, Path distribution, ServerSettings settings, ProgressPrinter progress, Work<T> work)
            throws IOException, InterruptedException {
        PostgresPrograms programs = PostgresPrograms.provide(settings.user(), progress);
        Optional<String> external = settings.externalDatabase();
        if (external.isPresent()) {
            PreflightChecks.requireDatabase(external.get());
            return work.on(new HomeInstallation(
                    deployment, distribution, programs, external.get(), settings.givenDatabasePassword()));
        }
        Optional<Integer> running = deployment.status().processes().stream()
                .filter(process -> process.name().equals(ProcessLayout.POSTGRES))
                .map(HomeStatus.Running::port)
                .filter(Objects::nonNull)
                .findFirst();
        int port = running.isPresent() ? running.get() : Ports.pick(List.of(settings.port()));
        HomeInstallation installation = new HomeInstallation(
                deployment,
                distribution,
                programs,
                PostgresDataFolder.url(port),
                Optional.of(settings.managedDatabasePassword()));
        if (running.isPresent()) {
            return work.on(installation);
        }
        try {
            deployment.stop(ProcessLayout.POSTGRES::equals);
            deployment.start(List.of(LaunchPlan.postgres(deployment.home(), port, settings, progress)));
            return work.on(installation);
        } finally {
            if (!installation.started) {
                deployment.stop(ProcessLayout.POSTGRES::equals);
            }
        }
    }

    @Override
    public ExternalCommand client(String program) {
        return programs.command(program)
                .with("--no-password", "--dbname=" + url)
                .setting(password.map(secret -> Map.of("PGPASSWORD", secret)).orElse(Map.of()));
    }

    @Override
    public Map<String, String> secrets() {
        return EnvFile.read(home.secrets());
    }

    @Override
    public void setSecrets(Map<String, String> secrets) throws IOException {
        EnvFile.write(home.secrets(), secrets);
    }

    @Override
    public Path settingsFile() {
        return home.config();
    }

    @Override
    public Path backups() {
        return home.backups();
    }

    @Override
    public boolean stopServices() throws IOException, InterruptedException {
        return deployment.stop(name -> !Deployment.STORES.contains(name));
    }

    @Override
    public void keepStopped() throws IOException {
        Files.deleteIfExists(home.lastStart());
    }

    @Override
    public void start() throws IOException, InterruptedException {
        started = true;
        deployment.bringUp(
                distribution,
                ProcessLayout.read(home.layout()).map(ProcessLayout::mode).orElse(DeploymentMode.STANDALONE));
    }
}
