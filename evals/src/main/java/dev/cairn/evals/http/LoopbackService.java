package dev.cairn.evals.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cairn.core.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Executor;
import java.util.function.Function;

/** Serves one JSON route on a free loopback port, to imitate a model's endpoint. */
public final class LoopbackService implements AutoCloseable {
    static {
        // Without this property, the JDK's HTTP server delays each reply by 40 ms. The JDK reads the property only
        // once.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final HttpServer server;

    /**
     * A reply with a chosen HTTP status and an exact body. The constructor's {@code answer} function may return one;
     * any other object that it returns is sent as JSON with status 200.
     */
    public record Raw(int status, String body) {}

    /** Starts a service that answers one request at a time. */
    public LoopbackService(String path, Function<JsonNode, Object> answer) {
        this(path, answer, Runnable::run);
    }

    public LoopbackService(String path, Function<JsonNode, Object> answer, Executor threads) {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext(path, exchange -> reply(exchange, answer));
        server.setExecutor(threads);
        server.start();
    }

    public URI url() {
        return URI.create("http://localhost:" + server.getAddress().getPort());
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private static void reply(HttpExchange exchange, Function<JsonNode, Object> answer) throws IOException {
        try (exchange) {
            Object answered = answer.apply(Json.MAPPER.readTree(exchange.getRequestBody()));
            Raw reply = answered instanceof Raw raw ? raw : new Raw(200, Json.write(answered));
            byte[] body = reply.body().getBytes(StandardCharsets.UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(reply.status(), body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
