package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Parses Qwen Code's log, {@code <project>/chats/<session id>.jsonl}. Its records resemble Claude Code's, and the
 * messages inside them resemble Gemini's.
 */
final class QwenCodeParser implements LogParser {
    /** The subtypes of records that the user typed. Other records with the user's role were written by Qwen Code. */
    private static final Set<String> TYPED = Set.of("", "mid_turn_user_message");

    private final ForkedSessionFilter forked = new ForkedSessionFilter();
    private final Map<String, Long> records = new HashMap<>();

    static boolean recognises(JsonNode record) {
        return record.has("sessionId")
                && record.has("uuid")
                && (record.at("/message/parts").isArray() || record.has("systemPayload"));
    }

    @Override
    public void locate(Path file, TurnCollector collector) {
        forked.locate(file);
    }

    @Override
    public void read(JsonNode record, TurnCollector collector) {
        String id = record.path("uuid").asText();
        String subtype = record.path("subtype").asText();
        JsonNode parts = record.at("/message/parts");
        collector.sessionId(JsonRecords.text(record, "sessionId"));
        collector.directory(JsonRecords.text(record, "cwd"));
        collector.time(record.path("timestamp"));
        forked.read(record, collector.record());
        if (subtype.equals("rewind")) {
            rewind(record.path("parentUuid"), collector);
        }
        records.put(id, collector.record());
        if (record.path("isSidechain").asBoolean()) {
            return;
        }
        switch (JsonRecords.type(record)) {
            case "user" -> {
                if (TYPED.contains(subtype)
                        && record.path("provenance").asText("real_user").equals("real_user")) {
                    JsonNode shown = record.at("/systemPayload/displayText");
                    collector.user(id, GeminiCliParser.typed(shown.isTextual() ? shown : parts));
                }
            }
            case "assistant" -> {
                collector.assistant(id, String.join("", ContentBlocks.texts(parts)));
                for (JsonNode call : parts.findValues("functionCall")) {
                    collector.call(JsonRecords.text(call, "id"), JsonRecords.text(call, "name"), call.path("args"));
                }
            }
            case "tool_result" -> results(id, parts, collector);
            default -> {}
        }
    }

    @Override
    public void finish(TurnCollector collector) {
        forked.discardFrom(collector);
    }

    /** Drops the turns after the record that the user rewound to, or all turns if there is no such record. */
    private void rewind(JsonNode parent, TurnCollector collector) {
        long kept = parent.isTextual() ? records.getOrDefault(parent.asText(), 0L) : 0;
        collector.discard(
                records.values().stream().filter(number -> number > kept).collect(Collectors.toSet()));
    }

    private static void results(String id, JsonNode parts, TurnCollector collector) {
        int number = 0;
        for (JsonNode result : parts.findValues("functionResponse")) {
            JsonNode response = result.path("response");
            String output = ContentBlocks.output(response);
            collector.result(
                    id + "#" + ++number,
                    JsonRecords.text(result, "id"),
                    GeminiCliParser.unwrapped(output),
                    response.has("error")
                            || GeminiCliParser.EXIT_CODE.matcher(output).find());
        }
    }
}
