package dev.cairn.evals.scratch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.text.Labelled;
import dev.cairn.evals.http.LoopbackService;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Serves a fake OpenAI-compatible LLM on loopback, which replies as {@link LlmScript} says or can be set to hang, fail
 * or return nonsense.
 */
public final class StandInLlm implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(20);
    private static final List<String> NONSENSE = List.of(
            "",
            "As a language model I have no memories.",
            "{\"memories\": [{\"content\": \"The",
            "{\"memories\": 7}",
            "<html>Bad gateway</html>");

    public enum Behaviour implements Labelled {
        WELL,
        /** A call is answered only after the behaviour has been changed. */
        HANGS,
        FAILS,
        TALKS_NONSENSE
    }

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<Behaviour, Integer> calls = new ConcurrentHashMap<>();
    private final Duration thinking;
    private final LoopbackService service;
    private volatile Behaviour behaviour = Behaviour.WELL;

    /** Starts the endpoint. {@code thinking} is the delay before each normal reply. */
    public StandInLlm(Duration thinking) {
        this.thinking = thinking;
        service = new LoopbackService("/chat/completions", this::reply, threads);
    }

    public Map<String, String> settings() {
        return Map.of(
                "CAIRN_LLM_BASE_URL", service.url().toString(),
                "CAIRN_LLM_MODEL", "scripted",
                "CAIRN_LLM_DAILY_TOKENS", "1000000000");
    }

    public void setBehaviour(Behaviour next) {
        behaviour = next;
    }

    /** Returns how many calls arrived while the given behaviour was set. */
    public int calls(Behaviour during) {
        return calls.getOrDefault(during, 0);
    }

    @Override
    public void close() {
        behaviour = Behaviour.WELL;
        service.close();
        threads.shutdownNow();
    }

    private Object reply(JsonNode request) {
        Behaviour now = behaviour;
        int call = calls.merge(now, 1, Integer::sum);
        return switch (now) {
            case FAILS -> new LoopbackService.Raw(500, "{\"error\": {\"message\": \"The model is overloaded.\"}}");
            case TALKS_NONSENSE -> completion(NONSENSE.get(call % NONSENSE.size()));
            case WELL, HANGS -> {
                while (behaviour == Behaviour.HANGS) {
                    Pause.of(POLL);
                }
                Pause.of(thinking);
                yield completion(LlmScript.reply(
                        request.at("/messages/0/content").asText(),
                        request.at("/messages/1/content").asText()));
            }
        };
    }

    private static Object completion(String text) {
        Map<String, String> message = Map.of("role", "assistant", "content", text);
        return Map.of("choices", List.of(Map.of("message", message, "finish_reason", "stop")));
    }
}
