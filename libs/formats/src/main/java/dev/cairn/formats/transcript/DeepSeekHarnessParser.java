package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;

/**
 * Parses the DeepSeek harness's log, {@code session[.vN].jsonl}. Its "chunk" and "inbox" events are skipped, because
 * they repeat the messages.
 */
final class DeepSeekHarnessParser implements LogParser {
    private static final Set<String> OWN_TYPES =
            Set.of("user/message", "assistant/message", "tool/call", "tool/result", "turn/start");

    static boolean recognises(JsonNode record) {
        String type = JsonRecords.type(record);
        return (type.equals("session") && record.has("createdAt")) || (OWN_TYPES.contains(type) && record.has("data"));
    }

    @Override
    public void read(JsonNode record, TurnCollector collector) {
        JsonNode data = record.path("data");
        JsonNode message = data.path("message");
        collector.time(JsonRecords.first(record, "time", "createdAt"));
        switch (JsonRecords.type(record)) {
            case "session" -> {
                collector.sessionId(JsonRecords.text(record, "id"));
                collector.directory(JsonRecords.text(record, "cwd"));
                collector.subAgent(record.path("origin").asText().equals("subagent")
                        || record.path("delegationDepth").asInt() > 0);
            }
            case "user/message" -> {
                if (data.path("source").path("kind").asText().equals("user")) {
                    collector.user(JsonRecords.text(data, "id"), ContentBlocks.text(data.path("content")));
                }
            }
            case "assistant/message" ->
                collector.assistant(JsonRecords.text(message, "id"), ContentBlocks.text(message.path("content")));
            case "tool/call" ->
                collector.call(
                        JsonRecords.text(data, "callId"), JsonRecords.text(data, "name"), data.path("arguments"));
            case "tool/result" -> {
                JsonNode result = message.has("toolCallId")
                        ? message
                        : message.path("content").path(0);
                collector.result(
                        JsonRecords.text(message, "id"),
                        JsonRecords.text(result, "toolCallId"),
                        ContentBlocks.output(result.path("content")),
                        result.path("isError").asBoolean());
            }
            default -> {}
        }
    }
}
