package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One chat message, parsed from the JSON of OpenAI, Anthropic, Gemini, the AI SDK, LangChain or LangChain4j. Reasoning
 * and media are left out.
 *
 * @param role "user", "assistant", "tool" or "system", whatever the source calls it; an unknown role is kept as given
 * @param text null if the message has no content at all
 */
public record ChatMessage(
        @Nullable String role,
        @Nullable String text,
        @Nullable String id,
        @Nullable String name,
        JsonNode time,
        List<ToolUse> calls,
        List<ToolUse> results) {
    /**
     * Matches the type of a tool call. OpenAI's built-in tools have their own types, such as {@code web_search_call}.
     */
    private static final Pattern CALL = Pattern.compile("(\\w+_)?tool_use|\\w+[_-]call");

    private static final Pattern RESULT = Pattern.compile("(mcp_)?tool[_-]result|\\w+_call_output");

    /** A call with its arguments, or a result with its output. */
    public record ToolUse(@Nullable String tool, String text) {}

    public static ChatMessage of(JsonNode given) {
        JsonNode message = unwrapped(given);
        String role = role(given, message);
        JsonNode content = JsonRecords.first(message, "content", "parts", "contents", "text", "refusal");
        if (content.isMissingNode()) {
            content = message.path("audio").path("transcript");
        }
        Set<ToolUse> calls = new LinkedHashSet<>();
        List<ToolUse> results = new ArrayList<>();
        // In OpenAI's Responses API, a tool call or its output is a top-level item and not a part of a message.
        for (JsonNode part : content.isArray() ? content : List.of(message)) {
            readPart(part, calls, results);
        }
        JsonRecords.first(message, "tool_calls", "toolExecutionRequests").forEach(call -> calls.add(call(call)));
        if (message.hasNonNull("function_call")) {
            calls.add(call(message.get("function_call")));
        }
        String text = "tool".equals(role) && results.isEmpty()
                ? output(content)
                : content.isArray() ? ContentBlocks.text(content) : ContentBlocks.output(content);
        boolean empty = content.isMissingNode()
                && calls.isEmpty()
                && results.isEmpty()
                && !"system".equals(role)
                && !message.hasNonNull("audio");
        return new ChatMessage(
                role,
                empty ? null : text,
                JsonRecords.text(message, "id"),
                tool(message),
                JsonRecords.first(message, "at", "timestamp", "time", "created_at", "createdAt"),
                List.copyOf(calls),
                results);
    }

    /**
     * Returns the message as a plain object. LangChain may write it as a [role, content] pair, or nest it under {@code
     * data} or {@code kwargs}.
     */
    private static JsonNode unwrapped(JsonNode given) {
        if (given.isArray() && given.size() == 2) {
            ObjectNode pair = JsonNodeFactory.instance.objectNode();
            pair.set("role", given.get(0));
            return pair.set("content", given.get(1));
        }
        JsonNode inner = JsonRecords.first(given, "kwargs", "data");
        return inner.isObject() && !given.has("role") ? inner : given;
    }

    private static @Nullable String role(JsonNode given, JsonNode message) {
        String named = message.hasNonNull("role")
                ? message.get("role").asText()
                : given.has("lc")
                        ? given.path("id").path(given.path("id").size() - 1).asText()
                        : JsonRecords.text(given, "type");
        if (named == null) {
            return null;
        }
        String plain = named.strip().toLowerCase(Locale.ROOT).replaceFirst("message(chunk)?$", "");
        return switch (plain) {
            case "user", "human" -> "user";
            case "assistant", "ai", "model" -> "assistant";
            case "tool", "function", "tool_execution_result" -> "tool";
            case "system",
                    "developer",
                    "reasoning",
                    "remove",
                    "compaction",
                    "item_reference",
                    "mcp_list_tools",
                    "mcp_approval_request",
                    "mcp_approval_response" -> "system";
            default ->
                CALL.matcher(plain).matches()
                        ? "assistant"
                        : RESULT.matcher(plain).matches() ? "tool" : named;
        };
    }

    private static void readPart(JsonNode part, Set<ToolUse> calls, List<ToolUse> results) {
        String type = JsonRecords.type(part);
        if (CALL.matcher(type).matches() || part.has("functionCall")) {
            calls.add(call(part));
            if (part.hasNonNull("output")) {
                results.add(new ToolUse(tool(part), output(part.get("output"))));
            }
        } else if (RESULT.matcher(type).matches() || part.has("functionResponse")) {
            JsonNode result = part.has("functionResponse") ? part.get("functionResponse") : part;
            results.add(new ToolUse(
                    tool(result), output(JsonRecords.first(result, "content", "output", "result", "response"))));
        } else if (part.has("toolCallId") && part.has("state")) {
            // The AI SDK's UI messages keep a call and its output in one part, whose type names the tool.
            String tool = part.path("toolName").asText(type.replaceFirst("^tool-", ""));
            calls.add(new ToolUse(tool, call(part).text()));
            results.add(new ToolUse(tool, output(part.path("output"))));
        }
    }

    private static ToolUse call(JsonNode part) {
        JsonNode inner = JsonRecords.first(part, "function", "functionCall", "custom");
        JsonNode call = inner.isObject() ? inner : part;
        JsonNode arguments =
                JsonRecords.first(call, "arguments", "args", "input", "action", "queries", "code", "operation");
        String tool =
                Objects.requireNonNullElse(tool(call), JsonRecords.type(call).replaceFirst("_call$", ""));
        return new ToolUse(
                tool.isEmpty() ? null : tool, arguments.isTextual() ? arguments.asText() : arguments.toString());
    }

    private static @Nullable String tool(JsonNode holder) {
        return JsonRecords.text(
                holder, holder.has("toolName") ? "toolName" : holder.has("tool_name") ? "tool_name" : "name");
    }

    /** Converts a tool's output to a string. The output may be text, content blocks or any other JSON. */
    private static String output(JsonNode given) {
        JsonNode value = given.has("type") && given.has("value") ? given.get("value") : given;
        String text = ContentBlocks.output(value);
        boolean data = (value.isObject() && !value.path("type").asText().equals("computer_screenshot"))
                || (value.isArray() && !value.isEmpty() && !value.get(0).has("type"));
        return text.isEmpty() && data ? value.toString() : text;
    }
}
