package dev.cairn.evals.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cairn.core.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * An OpenAI-compatible endpoint on loopback that answers as a test tells it to. All test classes share one, so that
 * the stack need not restart between them. The newest rule that matches wins; with none, it finds nothing to do.
 */
public final class ScriptedLlm {
    public static final String KEY = "scripted-key-0123456789";
    /** What each successful reply says it cost. */
    public static final int TOKENS_PER_CALL = 100;

    private static final ScriptedLlm SHARED = new ScriptedLlm();

    private final HttpServer server;
    private final List<Rule> rules = new CopyOnWriteArrayList<>();
    private final List<Request> requests = new CopyOnWriteArrayList<>();

    /** One call. {@code instructions} is the system message, {@code data} the user message. */
    public record Request(String authorization, JsonNode body, String instructions, String data) implements Document {
        /** The data, for the prompts that send JSON. */
        @Override
        public JsonNode json() {
            return Json.read(data, JsonNode.class);
        }

        /** Whether the prompt asks for a reply with this field, which tells the prompts apart. */
        public boolean asksFor(String field) {
            return instructions.contains("has \"" + field + "\"");
        }
    }

    /** One HTTP response. */
    public record Answer(int status, Map<String, String> headers, String body) {
        /** A reply whose text is this string, or else this value as JSON. */
        public static Answer of(Object reply) {
            return costing(reply, TOKENS_PER_CALL);
        }

        public static Answer costing(Object reply, long tokens) {
            return completion(reply instanceof String text ? text : Json.write(reply), "stop", tokens);
        }

        public static Answer cutOff(String text) {
            return completion(text, "length", TOKENS_PER_CALL);
        }

        public static Answer error(int status, String message) {
            return new Answer(status, Map.of(), Json.write(Body.of("error", Body.of("message", message))));
        }

        public Answer with(String header, String value) {
            return new Answer(status, Map.of(header, value), body);
        }

        private static Answer completion(String text, String finish, long tokens) {
            JsonNode choice =
                    Body.of("message", Body.of("role", "assistant", "content", text), "finish_reason", finish);
            JsonNode usage = Body.of("total_tokens", tokens);
            return new Answer(200, Map.of(), Json.write(Body.of("choices", List.of(choice), "usage", usage)));
        }
    }

    private record Rule(Predicate<Request> matches, Function<Request, Answer> answer) {}

    private ScriptedLlm() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(Executors.newCachedThreadPool(ScriptedLlm::daemon));
        server.createContext("/v1/chat/completions", this::handle);
        // The server's dispatcher is a daemon only if the thread that starts it is one.
        CompletableFuture.runAsync(server::start, task -> daemon(task).start()).join();
    }

    /** Points the stack at the LLM until the test class ends, and forgets all earlier rules and requests. */
    public static ScriptedLlm on(Stack stack) {
        return on(stack, Map.of());
    }

    public static ScriptedLlm on(Stack stack, Map<String, String> moreSettings) {
        Map<String, String> settings = new HashMap<>(SHARED.settings());
        settings.putAll(moreSettings);
        SHARED.rules.clear();
        SHARED.requests.clear();
        stack.use(settings);
        return SHARED;
    }

    public Map<String, String> settings() {
        return Map.of(
                "CAIRN_LLM_BASE_URL",
                "http://127.0.0.1:" + server.getAddress().getPort() + "/v1",
                "CAIRN_LLM_MODEL",
                "scripted",
                "CAIRN_LLM_API_KEY",
                KEY,
                "CAIRN_LLM_PROBE_INTERVAL",
                "1s",
                "CAIRN_HOOKS_IDLE",
                "1s",
                "CAIRN_JOBS_BACKOFF",
                "50ms",
                "CAIRN_JOBS_POLL",
                "200ms");
    }

    /** The function runs on a thread of its own, and may block. */
    public void when(Predicate<Request> matches, Function<Request, Answer> answer) {
        rules.add(0, new Rule(matches, answer));
    }

    /** Gives these answers in turn, and the last from then on, to calls that ask for the field and hold the words. */
    public void answer(String field, String words, Answer... answers) {
        AtomicInteger calls = new AtomicInteger();
        when(
                request -> request.asksFor(field) && request.data().contains(words),
                request -> answers[Math.min(calls.getAndIncrement(), answers.length - 1)]);
    }

    /** The calls so far whose data holds these words. */
    public List<Request> requests(String words) {
        return requests.stream()
                .filter(request -> request.data().contains(words))
                .toList();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            JsonNode body = Json.MAPPER.readTree(exchange.getRequestBody());
            Request request = new Request(
                    exchange.getRequestHeaders().getFirst("Authorization"),
                    body,
                    body.at("/messages/0/content").asText(),
                    body.at("/messages/1/content").asText());
            requests.add(request);
            Answer answer = rules.stream()
                    .filter(rule -> rule.matches().test(request))
                    .findFirst()
                    .map(rule -> rule.answer().apply(request))
                    .orElseGet(() -> Answer.of(Body.of("memories", List.of())));
            byte[] bytes = answer.body().getBytes(StandardCharsets.UTF_8);
            answer.headers().forEach(exchange.getResponseHeaders()::set);
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(answer.status(), bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }

    private static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "scripted-llm");
        thread.setDaemon(true);
        return thread;
    }
}
