package dev.cairn.evals.scratch;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.formats.settings.Endpoint;
import dev.cairn.formats.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;

/**
 * Runs Cairn in a temporary home directory. The server is stopped however this program ends, and the directory is
 * deleted unless the program ends by {@code kill -9}.
 */
public final class ScratchServer implements BreakableCluster {
    private final String launcher;
    private final boolean cluster;
    private final TemporaryHome home;
    private final CleanupCommand down;
    private boolean closed;

    private record Status(List<ServerProcess> processes) {}

    private ScratchServer(String launcher, boolean cluster, Map<String, String> settings) throws IOException {
        this.launcher = launcher;
        this.cluster = cluster;
        home = new TemporaryHome(settings);
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            home.environment().put("CAIRN_PORT", String.valueOf(free.getLocalPort()));
        }
        down = new CleanupCommand(List.of(launcher, "down"), home.environment());
    }

    static ScratchServer start(ServerSetup setup) throws IOException {
        return started(new ScratchServer(TemporaryHome.launcher(), setup.cluster(), setup.settings()));
    }

    /** Starts the standalone server of another checkout, without rebuilding it. */
    public static ScratchServer ofBuild(Path checkout) throws IOException {
        return started(new ScratchServer(
                checkout.toAbsolutePath().resolve("cairn").toString(), false, Map.of("CAIRN_NO_BUILD", "1")));
    }

    public String launcher() {
        return launcher;
    }

    private static ScratchServer started(ScratchServer server) {
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        server.up();
        // Rebuilding is turned off, so that a source file saved during the run cannot change what is being measured.
        server.home.environment().put("CAIRN_NO_BUILD", "1");
        return server;
    }

    @Override
    public void up() {
        run(cluster ? home.command(launcher, "up", "--cluster") : home.command(launcher, "up"));
    }

    public void change(String setting, String value) {
        home.environment().put(setting, value);
        up();
    }

    @Override
    public CairnClient admin() {
        return new CairnClient(
                processes().stream()
                        .filter(process -> process.name().matches("standalone|memory-gateway.*"))
                        .map(process -> URI.create("http://127.0.0.1:" + process.port()))
                        .toList(),
                Endpoint.of(Settings.of(home.environment())).token());
    }

    public String embeddingModel() {
        return admin().embeddingModel()
                .orElseThrow(() -> CairnException.unavailable("no_embedder", "The embedding model did not load."));
    }

    @Override
    public List<ServerProcess> processes() {
        return Json.read(run(home.command(launcher, "status", "--json")), Status.class)
                .processes();
    }

    /** Returns the process ids of Cairn's own JVMs, without PostgreSQL and Kafka. */
    public List<Long> servicePids() {
        return processes().stream()
                .filter(process -> !process.name().matches("postgres|kafka"))
                .map(ServerProcess::pid)
                .toList();
    }

    public long residentMebibytes() {
        return ServerProcess.residentMebibytes(servicePids());
    }

    /** Returns the size of PostgreSQL's data folder, including its write-ahead log. */
    public long databaseMebibytes() {
        return home.tree("postgres").stream().mapToLong(File::length).sum() >> 20;
    }

    /** Returns the size of the tables and their indexes. */
    public long tableBytes() {
        return home.tree("postgres/base").stream().mapToLong(File::length).sum();
    }

    @Override
    public void wipeKafka() {
        home.delete("kafka");
    }

    @Override
    public void copyLogs(Path folder) {
        try {
            Files.createDirectories(folder);
            for (File log : home.tree("logs").stream().filter(File::isFile).toList()) {
                Files.copy(log.toPath(), folder.resolve(log.getName()), StandardCopyOption.REPLACE_EXISTING);
            }
        } catch (IOException e) {
            throw CairnException.invalid("unwritable_logs", "Cannot copy the servers' logs to " + folder + ".");
        }
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        down.close();
        if (!down.succeeded()) {
            throw CairnException.unavailable(
                    "launcher_failed",
                    "The servers did not stop. Run `CAIRN_HOME=" + home.resolve("") + " cairn down`.");
        }
        home.close();
    }

    /**
     * Runs a command. It takes the same lock as {@link #close}, so that {@code cairn up} can never run after {@code
     * cairn down}.
     */
    private synchronized String run(ProcessBuilder command) {
        if (closed) {
            throw CairnException.unavailable("server_stopped", "The server has been stopped.");
        }
        return TemporaryHome.run(command);
    }
}
