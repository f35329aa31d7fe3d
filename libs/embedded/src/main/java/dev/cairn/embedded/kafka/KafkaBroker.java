package dev.cairn.embedded.kafka;

import dev.cairn.core.text.Digests;
import dev.cairn.embedded.host.ExternalCommand;
import dev.cairn.embedded.host.Folders;
import dev.cairn.embedded.host.Ports;
import dev.cairn.embedded.process.JavaCommand;
import dev.cairn.embedded.process.ServerSpec;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Configures a single Kafka broker on loopback, run from Apache's jars. It is its own controller (KRaft mode). */
public final class KafkaBroker {
    /** The settings of every broker that Cairn starts, including the one in compose.yaml. */
    public static final Map<String, String> TUNING = Map.of(
            "process.roles", "broker,controller",
            "node.id", "1",
            "controller.listener.names", "CONTROLLER",
            "offsets.topic.replication.factor", "1",
            "offsets.topic.num.partitions", "1",
            // The number of partitions limits how many ingest workers can read the same topic.
            "num.partitions", "8",
            "group.initial.rebalance.delay.ms", "0",
            // The default buffer would take half of the heap.
            "log.cleaner.dedupe.buffer.size", "8388608",
            // Messages need not be kept long, since each only announces a job that is stored in the database.
            "log.retention.hours", "24");

    private static final List<String> JAVA_FLAGS = List.of(
            "-Xmx256m",
            JavaCommand.QUICK_COMPILER_ONLY,
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
            "-Dorg.slf4j.simpleLogger.log.kafka.server.KafkaRaftServer=info",
            "-Dorg.slf4j.simpleLogger.showDateTime=true",
            "-Dorg.slf4j.simpleLogger.dateTimeFormat=yyyy-MM-dd'T'HH:mm:ss");

    /** The cluster id is fixed, so that clients carry on when the broker comes back with its data wiped. */
    private static final String CLUSTER_ID = "Y2Fpcm4tam9iLXJlbGF5cw";

    private final ExternalCommand java;
    private final Path folder;
    private final int port;
    private final Map<String, String> configuration = new TreeMap<>(TUNING);

    public KafkaBroker(Path jars, Path folder, int port, int controllerPort, Map<String, String> environment) {
        this.folder = folder;
        this.port = port;
        java = JavaCommand.command(JAVA_FLAGS, environment).with("-cp", jars + "/*");
        String controller = Ports.LOOPBACK + ":" + controllerPort;
        String listener = "PLAINTEXT://" + Ports.LOOPBACK + ":" + port;
        configuration.put("controller.quorum.voters", "1@" + controller);
        configuration.put("listeners", listener + ",CONTROLLER://" + controller);
        configuration.put("advertised.listeners", listener);
        configuration.put("log.dirs", folder.resolve("data").toString());
    }

    public ServerSpec launch(String name) {
        ExternalCommand command = java.with("kafka.Kafka", configurationFile().toString());
        return new ServerSpec(
                name,
                command,
                Digests.fingerprint(command + " " + configuration),
                this::prepare,
                () -> Ports.accepts(Ports.LOOPBACK, port));
    }

    private Path configurationFile() {
        return folder.resolve("server.properties");
    }

    private void prepare() throws IOException, InterruptedException {
        Folders.permit(Files.createDirectories(folder), "rwx------");
        Properties properties = new Properties();
        properties.putAll(configuration);
        try (OutputStream file = Files.newOutputStream(configurationFile())) {
            properties.store(file, "Written again at every start");
        }
        if (!Files.exists(folder.resolve("data/meta.properties"))) {
            Folders.delete(folder.resolve("data"));
            java.with("kafka.tools.StorageTool", "format", "--cluster-id", CLUSTER_ID)
                    .with("--config", configurationFile().toString())
                    .run()
                    .orFail("kafka_failed", "Kafka could not set up " + folder + ":");
        }
    }
}
