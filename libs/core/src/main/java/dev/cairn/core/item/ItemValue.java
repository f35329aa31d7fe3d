package dev.cairn.core.item;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.core.redact.Redacted;
import dev.cairn.core.redact.Redactor;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A stored item's JSON value, which has been checked for secrets. Programs expect to read back exactly what they wrote,
 * so a secret is refused unless the caller asks for redaction.
 */
public final class ItemValue {
    private static final Redactor SECRETS = new Redactor(false);
    private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

    private final String json;

    private final boolean redacted;

    private ItemValue(String json, boolean redacted) {
        this.redacted = redacted;
        this.json = json;
    }

    /** Checks a JSON object, which may also be given as a string of JSON. */
    public static ItemValue of(@Nullable JsonNode given, boolean redact) {
        JsonNode whole = object(given);
        JsonNode safe = withoutSecrets(whole, "", redact);
        String json = Json.write(safe);
        // A lone surrogate cannot be stored as UTF-8, so it is written as a JSON escape.
        return new ItemValue(
                LONE_SURROGATE
                        .matcher(json)
                        .replaceAll(half -> Matcher.quoteReplacement(
                                "\\u" + Integer.toHexString(half.group().charAt(0)))),
                !safe.equals(whole));
    }

    /**
     * Returns the name, or throws if it contains a secret. Names are not redacted, because two names could then become
     * equal.
     */
    public static String requireNoSecret(String what, String name) {
        if (SECRETS.redact(name).count() > 0) {
            throw CairnException.invalid("secret_in_key", what + " looks like a secret; name the subject instead.");
        }
        return name;
    }

    public boolean wasRedacted() {
        return redacted;
    }

    public String json() {
        return json;
    }

    private static JsonNode object(@Nullable JsonNode given) {
        try {
            JsonNode value = given != null && given.isTextual()
                    ? Json.MAPPER
                            .reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                            .readTree(given.asText())
                    : given;
            if (value != null && value.isObject()) {
                return value;
            }
        } catch (JsonProcessingException e) {
            // Fall through to the error below. The parser's own message would quote the content.
        }
        throw CairnException.invalid("invalid_value", "value must be a JSON object, or a string that holds one.");
    }

    private static JsonNode withoutSecrets(JsonNode value, String field, boolean redact) {
        if (value.isObject()) {
            ObjectNode object = Json.MAPPER.createObjectNode();
            for (Map.Entry<String, JsonNode> entry : value.properties()) {
                String name = requireNoSecret("A field's name", entry.getKey());
                object.set(name, withoutSecrets(entry.getValue(), Redactor.labelOf(value, name), redact));
            }
            return object;
        }
        if (value.isArray()) {
            ArrayNode array = Json.MAPPER.createArrayNode();
            value.forEach(element -> array.add(withoutSecrets(element, field, redact)));
            return array;
        }
        return value.isTextual() ? TextNode.valueOf(text(value.asText(), field, redact)) : value;
    }

    /**
     * Returns the string with its secrets redacted, or throws if it has one and {@code redact} is not set. The string
     * is checked alone and again after its field's name, because a password is recognized only by its label.
     */
    private static String text(String text, String field, boolean redact) {
        String label = "\"" + field + "\": \"";
        Redacted alone = SECRETS.redact(text);
        Redacted labelled = SECRETS.redact(label + alone.text() + "\"");
        if (alone.count() + labelled.count() == 0) {
            return text;
        }
        if (!redact) {
            throw CairnException.invalid(
                    "secret_in_value",
                    "The field '" + field
                            + "' seems to hold a secret, so nothing was stored. Leave it out, or set redact.");
        }
        String both = labelled.text();
        return both.startsWith(label) && both.endsWith("\"") && both.length() > label.length()
                ? both.substring(label.length(), both.length() - 1)
                : "[REDACTED:secret]";
    }
}
