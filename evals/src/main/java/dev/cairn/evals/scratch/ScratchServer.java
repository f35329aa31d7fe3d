package dev.cairn.evals.scratch;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.evals.cairn.CairnServer;
import dev.cairn.evals.http.Gateways;
import dev.cairn.evals.http.JsonService;
import dev.cairn.formats.settings.Endpoint;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Cairn in a temporary home. It is stopped however this program ends, and deleted unless that is by kill -9. */
public final class ScratchServer implements AutoCloseable {
    private final Checkout checkout;
    private final boolean cluster;
    private final Path home;
    private final Map<String, String> environment = new HashMap<>(System.getenv());
    private final Cleanup down;

    private record Status(List<ServerProcess> processes) {}

    private ScratchServer(Checkout checkout, boolean cluster, Map<String, String> settings) throws IOException {
        this.checkout = checkout;
        this.cluster = cluster;
        home = Files.createTempDirectory("cairn-eval");
        // The caller's database, LLM and token belong to their own server.
        environment.keySet().removeIf(name -> name.startsWith("CAIRN_") && !name.equals("CAIRN_NO_BUILD"));
        environment.putAll(settings);
        environment.put("CAIRN_HOME", home.toString());
        environment.put("CAIRN_CACHE", Settings.load().cache().toString());
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            environment.put("CAIRN_PORT", String.valueOf(free.getLocalPort()));
        }
        down = new Cleanup(List.of(checkout.launcher().toString(), "down"), environment);
    }

    /** A standalone server. */
    public static ScratchServer start(Map<String, String> settings) {
        return start(false, settings);
    }

    public static ScratchServer start(boolean cluster, Map<String, String> settings) {
        try {
            ScratchServer server = new ScratchServer(Checkout.ofLauncher(), cluster, settings);
            Runtime.getRuntime().addShutdownHook(new Thread(server::close));
            // A source file that is saved during the run must not change what is being measured.
            server.up().environment.put("CAIRN_NO_BUILD", "1");
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts whatever is not running. */
    public ScratchServer up() {
        cairn(cluster ? List.of("up", "--cluster") : List.of("up"));
        return this;
    }

    public void change(String setting, String value) {
        environment.put(setting, value);
        up();
    }

    public CairnServer api() {
        return new CairnServer(http());
    }

    public JsonService http() {
        Endpoint endpoint = endpoint();
        return new JsonService("Cairn", endpoint.api(""), endpoint.token());
    }

    /** Every replica that serves the API, as the admin. */
    public Gateways gateways() {
        return new Gateways(
                processes().stream()
                        .filter(process -> process.name().matches("standalone|memory-gateway.*"))
                        .map(process -> URI.create("http://127.0.0.1:" + process.port()))
                        .toList(),
                endpoint().token());
    }

    public List<ServerProcess> processes() {
        return Json.read(cairn(List.of("status", "--json")), Status.class).processes();
    }

    /** Cairn's own JVMs: neither PostgreSQL nor Kafka. */
    public List<ServerProcess> services() {
        return processes().stream()
                .filter(process -> !process.name().matches("postgres|kafka"))
                .toList();
    }

    public long residentMebibytes() {
        return Resident.mebibytes(services());
    }

    /** The size of PostgreSQL's folder, its write-ahead log included. */
    public long databaseMebibytes() {
        return tree("postgres").stream()
                        .mapToLong(file -> file.toFile().length())
                        .sum()
                >> 20;
    }

    public void wipeKafka() {
        delete("kafka");
    }

    public void copyLogs(Path folder) {
        try {
            Files.createDirectories(folder);
            for (Path log : tree("logs").stream().filter(Files::isRegularFile).toList()) {
                Files.copy(log, folder.resolve(log.getFileName()), StandardCopyOption.REPLACE_EXISTING);
            }
        } catch (IOException e) {
            throw CairnException.invalid("unwritable_logs", "Cannot copy the servers' logs to " + folder + ".");
        }
    }

    @Override
    public synchronized void close() {
        if (!Files.exists(home)) {
            return;
        }
        down.close();
        if (!down.succeeded()) {
            throw CairnException.unavailable(
                    "launcher_failed", "The servers did not stop. Run `CAIRN_HOME=" + home + " cairn down`.");
        }
        delete("");
    }

    private Endpoint endpoint() {
        return Endpoint.of(Settings.of(environment));
    }

    private void delete(String folder) {
        try {
            for (Path file : tree(folder)) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Children before their folders. */
    private List<Path> tree(String folder) {
        try (Stream<Path> files = Files.walk(home.resolve(folder))) {
            return files.sorted(Comparator.reverseOrder()).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Synchronized with closing, so that no `up` comes after the `down`. */
    private synchronized String cairn(List<String> arguments) {
        if (!Files.exists(home)) {
            throw CairnException.unavailable("server_stopped", "The server has been stopped.");
        }
        List<String> command = new ArrayList<>(List.of(checkout.launcher().toString()));
        command.addAll(arguments);
        ProcessBuilder launcher = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        launcher.environment().clear();
        launcher.environment().putAll(environment);
        try {
            Process process = launcher.start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw CairnException.unavailable("launcher_failed", "cairn " + arguments.get(0) + " failed. " + output);
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
