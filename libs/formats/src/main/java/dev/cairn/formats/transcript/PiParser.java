package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Parses the pi agent's session file. From version 2 its entries form a tree, and the conversation is the path from the
 * root to the last entry.
 */
final class PiParser implements LogParser {
    private static final int ROOT = -1;

    private record Entry(long record, int parent) {}

    private final List<Entry> entries = new ArrayList<>();
    private final Map<String, Integer> places = new HashMap<>();
    private boolean tree;

    static boolean recognises(JsonNode record) {
        String type = JsonRecords.type(record);
        return (type.equals("session") && record.has("id") && record.has("timestamp"))
                || (type.equals("message") && record.path("message").has("role"));
    }

    @Override
    public void read(JsonNode record, TurnCollector collector) {
        String id = JsonRecords.text(record, "id");
        JsonNode message = record.path("message");
        collector.time(record.has("timestamp") ? record.get("timestamp") : message.path("timestamp"));
        if (JsonRecords.type(record).equals("session")) {
            collector.sessionId(id);
            collector.directory(JsonRecords.text(record, "cwd"));
            tree = record.path("version").asInt(1) > 1;
            return;
        }
        if (id != null && record.has("parentId")) {
            if (places.containsKey(id)) {
                return;
            }
            // If the parent is unknown, use the previous entry. The real parent was on an unreadable line, or before
            // the position at which this reading resumed.
            String parent = JsonRecords.text(record, "parentId");
            entries.add(new Entry(
                    collector.record(), parent == null ? ROOT : places.getOrDefault(parent, entries.size() - 1)));
            places.put(id, entries.size() - 1);
        }
        if (JsonRecords.type(record).equals("message")) {
            message(id, message, collector);
        }
    }

    private static void message(@Nullable String id, JsonNode message, TurnCollector collector) {
        JsonNode content = message.path("content");
        switch (message.path("role").asText()) {
            case "user" -> collector.user(id, ContentBlocks.text(content));
            case "assistant" -> {
                collector.assistant(id, ContentBlocks.text(content));
                for (JsonNode block : content) {
                    if (JsonRecords.type(block).equals("toolCall")) {
                        collector.call(
                                JsonRecords.text(block, "id"),
                                JsonRecords.text(block, "name"),
                                block.path("arguments"));
                    }
                }
            }
            case "toolResult" -> {
                String callId = JsonRecords.text(message, "toolCallId");
                boolean failed = message.path("isError").asBoolean();
                if (collector.isCallOpen(callId)) {
                    collector.result(id, callId, ContentBlocks.output(content), failed);
                } else {
                    collector.callWithResult(
                            id,
                            JsonRecords.text(message, "toolName"),
                            MissingNode.getInstance(),
                            ContentBlocks.output(content),
                            failed);
                }
            }
            default -> {}
        }
    }

    @Override
    public void finish(TurnCollector collector) {
        if (!tree) {
            return;
        }
        Set<Long> abandoned = new HashSet<>();
        int onPath = entries.size() - 1;
        for (int at = onPath; at >= 0; at--) {
            if (at == onPath) {
                onPath = entries.get(at).parent();
            } else {
                abandoned.add(entries.get(at).record());
            }
        }
        collector.discard(abandoned);
    }
}
