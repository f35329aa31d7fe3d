package dev.cairn.core.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.erasure.Phrases;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The erasures that the agent asked for in a log. The prompt that led to one usually says the very words, and is sent
 * only after the erasure has run. The server keeps no record of them by then, but the log does.
 */
final class ForgetCalls {
    /** A receipt quotes the matches of a dry run, and the candidates of a description. */
    static final String RECEIPT = "(the erasure's receipt is not kept)";

    /** Each host puts the server's name before it in a way of its own. */
    private static final String TOOL = "memory_forget_request";

    /** An exchange is a prompt with all that answers it. */
    private record Call(long exchange, Phrases phrases) {}

    private final List<Call> calls = new ArrayList<>();

    static boolean isOne(@Nullable String tool) {
        return tool != null && tool.endsWith(TOOL);
    }

    /** {@code given} is an object, or a string that holds one. */
    void add(long exchange, JsonNode given) {
        JsonNode arguments = given.isTextual()
                ? Records.object(CharBuffer.wrap(given.asText().toCharArray()))
                : given;
        if (arguments == null || arguments.path("dry_run").asBoolean()) {
            return;
        }
        JsonNode listed = arguments.path("phrases");
        List<String> phrases = new ArrayList<>();
        for (JsonNode phrase : listed.isArray() ? listed : List.of(listed)) {
            phrases.add(phrase.asText(""));
        }
        calls.add(new Call(exchange, Phrases.of(phrases)));
    }

    /** Words that are said again in a later exchange are new, and stay. */
    String mask(long exchange, String text) {
        String masked = text;
        for (Call call : calls) {
            masked = exchange <= call.exchange() ? call.phrases().mask(masked) : masked;
        }
        return masked;
    }
}
