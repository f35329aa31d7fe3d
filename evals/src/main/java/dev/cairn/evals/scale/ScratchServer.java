package dev.cairn.evals.scale;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.core.settings.Endpoint;
import dev.cairn.core.settings.Settings;
import dev.cairn.evals.cairn.CairnServer;
import dev.cairn.evals.http.JsonService;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A standalone server with default settings in a temporary home, which is stopped and deleted even on Ctrl-C. */
public final class ScratchServer implements AutoCloseable {
    private final Checkout checkout;
    private final Path home;
    private final Map<String, String> environment = new HashMap<>(System.getenv());

    private ScratchServer(Checkout checkout, Map<String, String> settings) throws IOException {
        this.checkout = checkout;
        home = Files.createTempDirectory("cairn-scale");
        // The caller's database, LLM and token belong to their own server.
        environment.keySet().removeIf(name -> name.startsWith("CAIRN_") && !name.equals("CAIRN_NO_BUILD"));
        environment.putAll(settings);
        environment.put("CAIRN_HOME", home.toString());
        environment.put("CAIRN_CACHE", Settings.load().cache().toString());
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            environment.put("CAIRN_PORT", String.valueOf(free.getLocalPort()));
        }
    }

    public static ScratchServer start(Map<String, String> settings) {
        return start(Checkout.ofLauncher(), settings);
    }

    static ScratchServer start(Checkout checkout, Map<String, String> settings) {
        try {
            ScratchServer server = new ScratchServer(checkout, settings);
            Runtime.getRuntime().addShutdownHook(new Thread(server::close));
            server.cairn("up");
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public CairnServer api() {
        return new CairnServer(http());
    }

    public JsonService http() {
        Endpoint endpoint = Endpoint.of(Settings.of(environment));
        return new JsonService("Cairn", endpoint.api(""), endpoint.token());
    }

    /** Of the server's JVM. PostgreSQL is not counted. */
    long residentMebibytes() {
        return Resident.mebibytes(Json.read(cairn("status", "--json"), JsonNode.class)
                .path("processes")
                .valueStream()
                .filter(process -> process.path("name").asText().equals("standalone"))
                .findFirst()
                .orElseThrow(() -> CairnException.unavailable("server_stopped", "The server has stopped."))
                .path("pid")
                .asLong());
    }

    @Override
    public synchronized void close() {
        if (!Files.exists(home)) {
            return;
        }
        cairn("down");
        try (Stream<Path> files = Files.walk(home)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String cairn(String... arguments) {
        List<String> command = new ArrayList<>(List.of(checkout.launcher().toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder launcher = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        launcher.environment().clear();
        launcher.environment().putAll(environment);
        try {
            Process process = launcher.start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw CairnException.unavailable("launcher_failed", "cairn " + arguments[0] + " failed. " + output);
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
