package dev.cairn.embedded.deployment;

import dev.cairn.core.net.HttpProxy;
import dev.cairn.core.text.Digests;
import dev.cairn.embedded.host.ExternalCommand;
import dev.cairn.embedded.host.FileLocks;
import dev.cairn.embedded.host.Folders;
import dev.cairn.embedded.host.ProgressPrinter;
import dev.cairn.embedded.kafka.KafkaBroker;
import dev.cairn.embedded.postgres.PostgresAccount;
import dev.cairn.embedded.postgres.PostgresDataFolder;
import dev.cairn.embedded.postgres.PostgresPrograms;
import dev.cairn.embedded.process.BuildCopy;
import dev.cairn.embedded.process.JavaCommand;
import dev.cairn.embedded.process.ServerSpec;
import dev.cairn.formats.settings.InstalledCli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Lists the servers that should run, and installs the programs that they need. */
final class LaunchPlan {
    private final CairnHome home;
    private final ProcessLayout layout;
    private final ServerSettings settings;
    private final List<ServerSpec> stores = new ArrayList<>();
    private final List<ServerSpec> services = new ArrayList<>();
    private final List<Path> builds = new ArrayList<>();

    private LaunchPlan(CairnHome home, ProcessLayout layout, ServerSettings settings) {
        this.home = home;
        this.layout = layout;
        this.settings = settings;
    }

    /**
     * Builds the plan, and installs what it needs. {@code distribution} is the checkout in which the modules were
     * built.
     */
    static LaunchPlan install(
            Path distribution, CairnHome home, ProcessLayout layout, ServerSettings settings, ProgressPrinter progress)
            throws IOException, InterruptedException {
        LaunchPlan plan = new LaunchPlan(home, layout, settings);
        if (layout.processes().contains(ProcessLayout.POSTGRES)) {
            plan.stores.add(postgres(home, layout.port(ProcessLayout.POSTGRES), settings, progress));
        }
        if (layout.processes().contains(ProcessLayout.KAFKA)) {
            plan.addKafka(distribution, progress);
        }
        for (ServiceKind service : layout.mode().services()) {
            plan.addService(distribution, service);
        }
        Path cli = distribution.resolve("clients/cli/target/cairn-cli.jar");
        if (Files.exists(cli)) {
            InstalledCli.install(cli, home.root());
        }
        return plan;
    }

    /** Returns PostgreSQL and Kafka, which must be ready before the services start. */
    List<ServerSpec> stores() {
        return stores;
    }

    List<ServerSpec> services() {
        return services;
    }

    boolean includes(String name, String fingerprint) {
        return Stream.concat(stores.stream(), services.stream())
                .anyMatch(launch ->
                        launch.name().equals(name) && launch.fingerprint().equals(fingerprint));
    }

    void removeUnusedBuilds() throws IOException {
        for (Path build : Folders.children(home.builds())) {
            if (!builds.contains(build)) {
                Folders.delete(build);
            }
        }
    }

    static ServerSpec postgres(CairnHome home, int port, ServerSettings settings, ProgressPrinter progress)
            throws IOException, InterruptedException {
        PostgresAccount.grantAccess(home.root(), "CAIRN_HOME");
        PostgresDataFolder data =
                new PostgresDataFolder(PostgresPrograms.provide(settings.user(), progress), home.postgres());
        String password = settings.managedDatabasePassword();
        ExternalCommand server = data.server(port);
        return new ServerSpec(
                ProcessLayout.POSTGRES,
                server,
                Digests.fingerprint(server + " " + password),
                () -> data.prepare(password, true),
                () -> data.isServed(port));
    }

    private void addKafka(Path distribution, ProgressPrinter progress) throws IOException, InterruptedException {
        Path cache = Folders.provide(settings.user().cache(), "rwxr-xr-x", "CAIRN_CACHE");
        Path jars = FileLocks.run(
                cache.resolve("install.lock"),
                progress,
                "another process that is installing in " + cache,
                () -> BuildCopy.provide(distribution.resolve("deploy/kafka/target/lib"), cache, "kafka"));
        int port = layout.port(ProcessLayout.KAFKA);
        int controllerPort = layout.port(ProcessLayout.KAFKA_CONTROLLER);
        stores.add(new KafkaBroker(jars, home.kafka(), port, controllerPort, settings.plainEnvironment())
                .launch(ProcessLayout.KAFKA));
    }

    private void addService(Path distribution, ServiceKind service) throws IOException {
        Path build = BuildCopy.provide(service.build(distribution), home.builds(), service.processName());
        builds.add(build);
        layout.replicas(service).forEach(replica -> addReplica(build, service, replica));
    }

    private void addReplica(Path build, ServiceKind service, String replica) {
        Map<String, String> environment = settings.environment(service, replica, layout);
        ExternalCommand command = JavaCommand.command(service.javaFlags(), environment)
                .with("-jar", build.resolve("quarkus-run.jar").toString());
        // Only these variables go into the fingerprint. The others differ between shells, and must not cause a restart.
        Map<String, String> relevant = new TreeMap<>(environment);
        relevant.keySet()
                .removeIf(name -> !name.matches("(CAIRN|QUARKUS|KAFKA)_.*|HF_(ENDPOINT|TOKEN)|" + HttpProxy.VARIABLES));
        services.add(new ServerSpec(
                replica,
                command,
                Digests.fingerprint(command + " " + relevant),
                ServerSpec.Preparation.NONE,
                () -> ServiceProbe.isReady(layout.url(service, replica))));
    }
}
