package dev.cairn.evals.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cairn.core.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** A host's model, on loopback. It answers a conversation from a script, and keeps what it was sent. */
final class ScriptedModel {
    private static final Queue<ScriptedModel> RUNNING = new ConcurrentLinkedQueue<>();

    /** A vendor's API. */
    interface Wire {
        boolean isForModel(String path);

        /** Hosts also ask for titles and summaries, mostly without tools. Those requests use up no step. */
        boolean offersTools(JsonNode request);

        /** A whole event stream, or plain JSON. */
        String reply(ModelRequest request, Step step);
    }

    private final Wire wire;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Queue<Step> script = new ConcurrentLinkedQueue<>();
    private final List<ModelRequest> requests = new CopyOnWriteArrayList<>();
    private final List<String> packages = new CopyOnWriteArrayList<>();
    private volatile Function<ModelRequest, Step> unscripted = request -> Step.say("Done.");

    ScriptedModel(Wire wire) throws IOException {
        this.wire = wire;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.createContext("/", this::answer);
        server.createContext("/npm/", exchange -> {
            packages.add(exchange.getRequestURI().getPath());
            exchange.sendResponseHeaders(503, -1);
            exchange.close();
        });
        server.start();
        RUNNING.add(this);
    }

    static void stopAll() {
        for (ScriptedModel model = RUNNING.poll(); model != null; model = RUNNING.poll()) {
            model.server.stop(0);
            model.threads.shutdownNow();
        }
    }

    /** One server-sent event, named by its type if it has one. */
    static String event(JsonNode data) {
        return (data.has("type") ? "event: " + data.path("type").asText() + "\n" : "") + "data: " + data + "\n\n";
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** An npm registry that is down. */
    String registry() {
        return url() + "/npm/";
    }

    List<String> packagesAskedFor() {
        return List.copyOf(packages);
    }

    /** Answers requests that offer no tools, and those that come after the script's end. */
    void otherwise(Function<ModelRequest, Step> answer) {
        unscripted = answer;
    }

    /** All requests so far. */
    List<ModelRequest> requests() {
        return List.copyOf(requests);
    }

    boolean offersTools(ModelRequest request) {
        return wire.offersTools(request.body());
    }

    void play(List<Step> steps) {
        script.clear();
        script.addAll(steps);
    }

    List<Step> unplayed() {
        return List.copyOf(script);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            if (!exchange.getRequestMethod().equals("POST") || !wire.isForModel(path)) {
                exchange.sendResponseHeaders(404, -1);
                return;
            }
            ModelRequest request = new ModelRequest(path, Json.MAPPER.readTree(exchange.getRequestBody()));
            requests.add(request);
            Step scripted = offersTools(request) ? script.poll() : null;
            Step step = scripted == null ? unscripted.apply(request) : scripted;
            step.first().run();
            String reply = wire.reply(request, step);
            byte[] bytes = reply.getBytes(UTF_8);
            exchange.getResponseHeaders()
                    .set("Content-Type", reply.startsWith("{") ? "application/json" : "text/event-stream");
            exchange.sendResponseHeaders(200, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }
}
