package dev.cairn.core.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;

/** The DeepSeek harness's {@code session[.vN].jsonl}. Its chunk and inbox events repeat the messages. */
final class DeepSeekHarness implements Format {
    private static final Set<String> OWN_TYPES =
            Set.of("user/message", "assistant/message", "tool/call", "tool/result", "turn/start");

    static boolean recognises(JsonNode record) {
        String type = Records.type(record);
        return (type.equals("session") && record.has("createdAt")) || (OWN_TYPES.contains(type) && record.has("data"));
    }

    @Override
    public void read(JsonNode record, Findings found) {
        JsonNode data = record.path("data");
        JsonNode message = data.path("message");
        found.time(Records.first(record, "time", "createdAt"));
        switch (Records.type(record)) {
            case "session" -> {
                found.sessionId(Records.text(record, "id"));
                found.directory(Records.text(record, "cwd"));
                found.subAgent(record.path("origin").asText().equals("subagent")
                        || record.path("delegationDepth").asInt() > 0);
            }
            case "user/message" -> {
                if (data.path("source").path("kind").asText().equals("user")) {
                    found.user(Records.text(data, "id"), Blocks.text(data.path("content")));
                }
            }
            case "assistant/message" ->
                found.assistant(Records.text(message, "id"), Blocks.text(message.path("content")));
            case "tool/call" -> found.call(Records.text(data, "callId"), Records.text(data, "name"));
            case "tool/result" -> {
                JsonNode result = message.has("toolCallId")
                        ? message
                        : message.path("content").path(0);
                found.result(
                        Records.text(message, "id"),
                        Records.text(result, "toolCallId"),
                        Blocks.output(result.path("content")));
            }
            default -> {}
        }
    }
}
