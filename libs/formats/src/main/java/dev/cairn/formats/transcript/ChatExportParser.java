package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Rewrites one conversation of ChatGPT's or Claude's data export as a body of {@code POST /conversations}. */
final class ChatExportParser {
    static final String CHATGPT = "mapping";
    static final String CLAUDE = "chat_messages";

    /** Matches ChatGPT's markup for citations, links and entities, which uses private-use characters as delimiters. */
    private static final Pattern MARK =
            Pattern.compile("\uE200(\\w*+)\uE202?([^\uE200-\uE202]*+)[^\uE200\uE201]*+\uE201");

    private static final Pattern ENTITY_NAME = Pattern.compile("\\[\"[^\"]*+\",\\s*+\"((?:[^\"\\\\]|\\\\.)*+)\"");

    private ChatExportParser() {}

    static JsonNode plain(JsonNode conversation) {
        boolean claude = conversation.has(CLAUDE);
        Instant began = LogTimes.of(JsonRecords.first(conversation, "create_time", "created_at"));
        ObjectNode body = JsonNodeFactory.instance
                .objectNode()
                .put("source", claude ? "claude" : "chatgpt")
                .put(
                        "session_id",
                        JsonRecords.first(conversation, "conversation_id", "id", "uuid")
                                .asText(""))
                .put("occurred_at", began == null ? null : began.toString());
        ArrayNode turns = body.putArray("turns");
        if (claude) {
            conversation.get(CLAUDE).forEach(message -> addClaude(turns, message));
        } else {
            shownBranch(conversation).forEach(message -> addChatGpt(turns, message));
        }
        return body;
    }

    /**
     * Returns the messages that the user last saw. Edits and regenerated replies form a tree, and the visible branch
     * ends at {@code current_node}, or else at the newest message.
     */
    private static Deque<JsonNode> shownBranch(JsonNode conversation) {
        JsonNode nodes = conversation.path(CHATGPT);
        String id = conversation.path("current_node").asText("");
        if (!nodes.has(id)) {
            id = nodes.propertyStream()
                    .reduce((newest, next) -> created(next.getValue()) >= created(newest.getValue()) ? next : newest)
                    .map(Map.Entry::getKey)
                    .orElse("");
        }
        Deque<JsonNode> branch = new ArrayDeque<>();
        Set<String> seen = new HashSet<>();
        while (nodes.has(id) && seen.add(id)) {
            branch.addFirst(nodes.get(id).path("message"));
            id = nodes.get(id).path("parent").asText("");
        }
        return branch;
    }

    private static double created(JsonNode node) {
        return node.path("message").path("create_time").asDouble();
    }

    /**
     * Adds a ChatGPT message, unless it was hidden from the user, as reasoning, custom instructions and tool calls are.
     */
    private static void addChatGpt(ArrayNode turns, JsonNode message) {
        if (message.path("metadata")
                        .path("is_visually_hidden_from_conversation")
                        .asBoolean()
                || !message.path("recipient").asText("all").equals("all")) {
            return;
        }
        JsonNode content = message.path("content");
        List<String> texts = new ArrayList<>();
        for (JsonNode part :
                content.has("parts") ? content.get("parts") : List.of(JsonRecords.first(content, "text", "result"))) {
            // A part from voice mode is an object that holds its transcription. A picture has no text.
            texts.add(part.isTextual() ? part.asText() : part.path("text").asText(""));
        }
        texts.removeIf(String::isBlank);
        JsonNode author = message.path("author");
        add(
                turns,
                author.path("role").asText(""),
                JsonRecords.text(message, "id"),
                message.path("create_time"),
                shown(String.join("\n\n", texts)),
                JsonRecords.text(author, "name"));
    }

    /** Removes ChatGPT's markup: entities and links become their names, and citations are dropped. */
    private static String shown(String text) {
        return MARK.matcher(text).replaceAll(mark -> {
            Matcher name = ENTITY_NAME.matcher(mark.group(2));
            return Matcher.quoteReplacement(
                    switch (mark.group(1)) {
                        case "entity", "product_entity" -> name.lookingAt() ? name.group(1) : mark.group(2);
                        case "url", "link_title" -> mark.group(2);
                        default -> "";
                    });
        });
    }

    /**
     * Adds a Claude message. Attached files and documents that Claude wrote become tool turns, since nobody said them.
     */
    private static void addClaude(ArrayNode turns, JsonNode message) {
        String id = JsonRecords.text(message, "uuid");
        JsonNode time = message.path("created_at");
        ChatMessage read = ChatMessage.of(message);
        List<ChatMessage.ToolUse> outputs = new ArrayList<>(read.results());
        message.path("attachments")
                .forEach(file -> outputs.add(new ChatMessage.ToolUse(
                        "attachment", file.path("extracted_content").asText(""))));
        for (JsonNode part : message.path("content")) {
            JsonNode document = JsonRecords.first(part.path("input"), "content", "file_text");
            if (document.isTextual()) {
                outputs.add(new ChatMessage.ToolUse(JsonRecords.text(part, "name"), document.asText()));
            }
        }
        for (int index = 0; index < outputs.size(); index++) {
            add(
                    turns,
                    "tool",
                    id == null ? null : id + "#" + (index + 1),
                    time,
                    outputs.get(index).text(),
                    outputs.get(index).tool());
        }
        String text =
                message.path("content").isEmpty() ? message.path("text").asText("") : Objects.toString(read.text(), "");
        add(turns, message.path("sender").asText(""), id, time, text, null);
    }

    private static void add(
            ArrayNode turns, String role, @Nullable String id, JsonNode time, String text, @Nullable String name) {
        Instant at = LogTimes.of(time);
        if (RoleNames.role(role) != null && !text.isBlank()) {
            turns.addObject()
                    .put("role", role)
                    .put("id", id)
                    .put("name", name)
                    .put("at", at == null ? null : at.toString())
                    .put("content", text);
        }
    }
}
