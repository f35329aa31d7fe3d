package dev.cairn.domain.workingmemory;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.core.redact.Redacted;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.text.RecalledBlockRemover;
import dev.cairn.core.work.WorkState;
import dev.cairn.store.RequestLimits;
import jakarta.inject.Singleton;

/**
 * Prepares an agent's working memory, and its questions for a person, for storage. It enforces the size limit, redacts
 * secrets, and strips any blocks of text that Cairn itself gave the agent.
 */
@Singleton
class WorkingMemorySanitizer {
    private final Redactor redactor;
    private final RequestLimits limits;

    WorkingMemorySanitizer(Redactor redactor, RequestLimits limits) {
        this.redactor = redactor;
        this.limits = limits;
    }

    /** Redacted JSON, and how many of its strings held a secret. */
    public record CleanedJson(JsonNode json, int redacted) {}

    public void requireWithinLimit(String what, Object notes) {
        if (Json.write(notes).length() > limits.noteChars()) {
            throw CairnException.tooLarge(
                    "notes_too_long",
                    what + " may have at most " + limits.noteChars()
                            + " characters as JSON (CAIRN_LIMITS_NOTE_CHARS); shorten it, and save what lasts as memories.");
        }
    }

    public String clean(String text) {
        return redactor.redact(RecalledBlockRemover.strip(text)).text().strip();
    }

    /** Cleans every field name and value in the JSON, at any depth. */
    public CleanedJson clean(JsonNode json) {
        JsonCleaner walk = new JsonCleaner();
        return new CleanedJson(walk.node("", json), walk.redacted);
    }

    /** Checks and redacts an imported working memory. */
    public WorkState parseState(JsonNode json) {
        requireWithinLimit("A working memory", json);
        return WorkStateParser.apply(WorkState.EMPTY, clean(json).json());
    }

    private final class JsonCleaner {
        private int redacted;

        JsonNode node(String name, JsonNode node) {
            if (node.isObject()) {
                ObjectNode object = Json.MAPPER.createObjectNode();
                node.forEachEntry((key, value) -> object.set(text("", key), node(Redactor.labelOf(node, key), value)));
                return object;
            }
            if (node.isArray()) {
                return Json.MAPPER
                        .createArrayNode()
                        .addAll(node.valueStream().map(item -> node(name, item)).toList());
            }
            if (!node.isTextual() && !node.isNumber()) {
                return node;
            }
            String text = text(name, node.asText());
            return text.equals(node.asText()) ? node : TextNode.valueOf(text);
        }

        /** Redacts a value together with its field's name, since a password looks like any other word by itself. */
        private String text(String name, String value) {
            Redacted alone = redactor.redact(RecalledBlockRemover.strip(value));
            String label = "\"" + redactor.redact(name).text() + "\": \"";
            Redacted named = redactor.redact(label + alone.text() + "\"");
            boolean byName = named.count() > 0 && named.text().startsWith(label);
            redacted += byName || alone.count() > 0 ? 1 : 0;
            return (byName ? named.text().substring(label.length()).replaceFirst("\"$", "") : alone.text()).strip();
        }
    }
}
