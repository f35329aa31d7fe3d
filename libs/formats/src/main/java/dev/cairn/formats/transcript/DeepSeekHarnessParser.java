package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;

/** Parses the DeepSeek harness's log, {@code session[.vN].jsonl}. Chunk and inbox events are skipped as duplicates. */
final class DeepSeekHarnessParser implements LogParser {
    private static final Set<String> OWN_TYPES =
            Set.of("user/message", "assistant/message", "tool/call", "tool/result", "turn/start");

    static boolean recognises(JsonNode record) {
        String type = JsonRecords.type(record);
        return (type.equals("session") && record.has("createdAt")) || (OWN_TYPES.contains(type) && record.has("data"));
    }

    @Override
    public void read(JsonNode record, TurnCollector found) {
        JsonNode data = record.path("data");
        JsonNode message = data.path("message");
        found.time(JsonRecords.first(record, "time", "createdAt"));
        switch (JsonRecords.type(record)) {
            case "session" -> {
                found.sessionId(JsonRecords.text(record, "id"));
                found.directory(JsonRecords.text(record, "cwd"));
                found.subAgent(record.path("origin").asText().equals("subagent")
                        || record.path("delegationDepth").asInt() > 0);
            }
            case "user/message" -> {
                if (data.path("source").path("kind").asText().equals("user")) {
                    found.user(JsonRecords.text(data, "id"), ContentBlocks.text(data.path("content")));
                }
            }
            case "assistant/message" ->
                found.assistant(JsonRecords.text(message, "id"), ContentBlocks.text(message.path("content")));
            case "tool/call" ->
                found.call(JsonRecords.text(data, "callId"), JsonRecords.text(data, "name"), data.path("arguments"));
            case "tool/result" -> {
                JsonNode result = message.has("toolCallId")
                        ? message
                        : message.path("content").path(0);
                found.result(
                        JsonRecords.text(message, "id"),
                        JsonRecords.text(result, "toolCallId"),
                        ContentBlocks.output(result.path("content")),
                        result.path("isError").asBoolean());
            }
            default -> {}
        }
    }
}
