package dev.cairn.embedded.deployment;

import dev.cairn.core.error.CairnException;
import dev.cairn.embedded.backup.Installation;
import dev.cairn.embedded.backup.UpgradeBackups;
import dev.cairn.embedded.host.FileLocks;
import dev.cairn.embedded.host.ProgressPrinter;
import dev.cairn.embedded.process.ProcessTable;
import dev.cairn.embedded.process.ProcessTable.Server;
import dev.cairn.embedded.process.ServerSpec;
import dev.cairn.embedded.process.ServerStartup;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Starts, restarts and stops the servers of one CAIRN_HOME, to match the settings and the build. */
public final class Deployment {
    private static final Duration POLL = Duration.ofMillis(200);
    static final Set<String> STORES = Set.of(ProcessLayout.POSTGRES, ProcessLayout.KAFKA);
    private static final String LOCK_HOLDER = "another `cairn up` or `cairn down` in this home";

    /** The result of a successful start. {@code notices} tell the user what is degraded or pending. */
    public record Ready(String url, String signInLink, List<String> notices) {}

    private final Map<String, String> environment;
    private final ProgressPrinter progress;
    private final Settings settings;
    private final CairnHome home;
    private final ProcessTable table;

    public Deployment(Map<String, String> environment, ProgressPrinter progress) throws IOException {
        this.environment = environment;
        this.progress = progress;
        settings = Settings.of(environment);
        home = CairnHome.of(settings);
        table = new ProcessTable(home.root());
    }

    public CairnHome home() {
        return home;
    }

    /** Starts whatever is not running or has changed, and returns once all of it is ready. */
    public Ready up(Path distribution, DeploymentMode mode) throws IOException, InterruptedException {
        home.provide();
        return FileLocks.run(home.lock(), progress, LOCK_HOLDER, () -> bringUp(distribution, mode));
    }

    /**
     * If any server has stopped, starts it again with the saved settings of the last {@code cairn up}. Returns false,
     * and starts nothing, if there are no saved settings, as after {@code cairn down}.
     */
    public boolean upAsBefore(Path distribution) throws IOException, InterruptedException {
        return Files.exists(home.lastStart())
                && FileLocks.run(home.lock(), progress, LOCK_HOLDER, () -> {
                    Optional<LastStartSettings> wanted = LastStartSettings.read(home);
                    if (wanted.isPresent() && !status().stopped().isEmpty()) {
                        new Deployment(wanted.get().over(environment), progress)
                                .bringUp(distribution, wanted.get().mode());
                    }
                    return wanted.isPresent();
                });
    }

    public void requireData() {
        if (settings.get("CAIRN_DB_URL").isEmpty() && !Files.isDirectory(home.postgres())) {
            throw CairnException.notFound(
                    "no_data",
                    "Cairn has never run in " + home.root() + ". Set CAIRN_HOME to its home, or add --compose.");
        }
    }

    /**
     * Runs work such as a backup with the database running. It uses the settings of the last {@code cairn up}, unless
     * the environment overrides them. It holds the home's lock, so no other command can start or stop servers
     * meanwhile.
     */
    public <T> T maintain(Path distribution, Installation.Work<T> work) throws IOException, InterruptedException {
        home.provide();
        return FileLocks.run(home.lock(), progress, LOCK_HOLDER, () -> {
            Map<String, String> merged = new HashMap<>(LastStartSettings.read(home)
                    .map(wanted -> wanted.over(environment))
                    .orElse(Map.of()));
            merged.putAll(environment);
            return HomeInstallation.run(
                    new Deployment(merged, progress), distribution, new ServerSettings(home, merged), progress, work);
        });
    }

    Ready bringUp(Path distribution, DeploymentMode mode) throws IOException, InterruptedException {
        ServerSettings wanted = new ServerSettings(home, environment);
        wanted.rememberIfFirst();
        ProcessLayout layout = arrange(mode, wanted);
        LaunchPlan plan = LaunchPlan.install(distribution, home, layout, wanted, progress);
        stop(table.running().stream()
                .filter(server -> !plan.includes(server.name(), server.fingerprint()))
                .toList());
        layout.write(home.layout());
        Files.writeString(home.databaseName(), wanted.databaseName());
        plan.removeUnusedBuilds();
        start(plan.stores());
        start(plan.services());
        wanted.remember(layout);
        UpgradeBackups.prune(home.backups());
        LastStartSettings.of(mode, environment).write(home, distribution);
        return new Ready(
                layout.url(),
                ServiceProbe.signInLink(layout.url(), wanted.adminToken()),
                ServiceProbe.notices(layout.url(), wanted.adminToken()));
    }

    /** Stops every server and keeps the data. Returns whether any was running. */
    public boolean down() throws IOException, InterruptedException {
        ProgressPrinter.Step<Boolean> stopAll = () -> {
            Files.deleteIfExists(home.lastStart());
            List<Server> running = table.running();
            stop(running);
            return !running.isEmpty();
        };
        return Files.isWritable(home.lock())
                ? FileLocks.run(home.lock(), progress, LOCK_HOLDER, stopAll)
                : stopAll.run();
    }

    public HomeStatus status() throws IOException {
        Optional<ProcessLayout> layout = ProcessLayout.read(home.layout());
        List<String> expected = layout.map(ProcessLayout::processes).orElse(List.of());
        Map<String, Integer> ports = layout.map(ProcessLayout::ports).orElse(Map.of());
        List<HomeStatus.Running> running = table.running().stream()
                .sorted(Comparator.comparing(server -> expected.indexOf(server.name())))
                .map(server ->
                        new HomeStatus.Running(server.name(), server.process().pid(), ports.get(server.name())))
                .toList();
        List<String> stopped = new ArrayList<>(expected);
        running.forEach(process -> stopped.remove(process.name()));
        return new HomeStatus(
                stopped.isEmpty() && layout.filter(Deployment::servicesAreReady).isPresent(),
                layout.map(ProcessLayout::url).orElseGet(settings::url),
                layout.map(known -> known.mode().label()).orElse(null),
                Files.exists(home.databaseName()) ? Files.readString(home.databaseName()) : null,
                running,
                stopped);
    }

    /** Asks the running server for its notices about degraded features. */
    public List<String> notices(HomeStatus status) {
        return settings.get("CAIRN_ADMIN_TOKEN")
                .map(token -> ServiceProbe.notices(status.url(), token))
                .orElse(List.of());
    }

    private static boolean servicesAreReady(ProcessLayout layout) {
        return layout.mode().services().stream()
                .flatMap(service -> layout.replicas(service).stream().map(replica -> layout.url(service, replica)))
                .allMatch(ServiceProbe::isReady);
    }

    private ProcessLayout arrange(DeploymentMode mode, ServerSettings wanted) throws IOException, InterruptedException {
        wanted.externalDatabase().ifPresent(PreflightChecks::requireDatabase);
        Optional<ProcessLayout> earlier = ProcessLayout.read(home.layout());
        if (earlier.isEmpty()) {
            // Without a saved layout the ports of running servers are unknown, so those servers are stopped.
            stop(table.running());
        }
        Set<String> running = runningNames();
        Map<String, Integer> ports = earlier.map(ProcessLayout::ports).orElse(Map.of());
        if (running.stream().map(ports::get).noneMatch(Integer.valueOf(wanted.port())::equals)) {
            PreflightChecks.requireFreePort(wanted.bind(), wanted.port(), home);
        }
        return ProcessLayout.arrange(mode, wanted, earlier, running);
    }

    void start(List<ServerSpec> launches) throws IOException, InterruptedException {
        Set<String> running = runningNames();
        List<String> starting = launches.stream()
                .map(ServerSpec::name)
                .filter(name -> !running.contains(name))
                .toList();
        if (!starting.isEmpty()) {
            progress.say("Starting " + String.join(", ", starting));
        }
        progress.quietly(() -> {
            List<ServerStartup> pending = new ArrayList<>();
            for (ServerSpec launch : launches) {
                pending.add(ServerStartup.begin(launch, table, home.log(launch.name()), progress));
            }
            return awaitReady(pending);
        });
    }

    private static boolean awaitReady(List<ServerStartup> pending) throws IOException, InterruptedException {
        while (true) {
            for (ServerStartup startup : List.copyOf(pending)) {
                if (startup.isReady()) {
                    pending.remove(startup);
                }
            }
            if (pending.isEmpty()) {
                return true;
            }
            Thread.sleep(POLL.toMillis());
        }
    }

    /** Stops the servers whose names match. Returns whether any was running. */
    boolean stop(Predicate<String> names) throws IOException, InterruptedException {
        List<Server> chosen = table.running().stream()
                .filter(server -> names.test(server.name()))
                .toList();
        stop(chosen);
        return !chosen.isEmpty();
    }

    /** Stops the servers. Cairn's services stop before PostgreSQL and Kafka, so that they can finish their work. */
    private void stop(List<Server> servers) throws IOException, InterruptedException {
        if (servers.isEmpty()) {
            return;
        }
        String names = servers.stream().map(Server::name).collect(Collectors.joining(", "));
        progress.during("Stopping " + names, () -> {
            table.stop(servers.stream()
                    .filter(server -> !STORES.contains(server.name()))
                    .toList());
            table.stop(servers);
            return true;
        });
    }

    private Set<String> runningNames() {
        return table.running().stream().map(Server::name).collect(Collectors.toSet());
    }
}
