package dev.cairn.domain.erasure;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.cairn.core.erasure.PhraseMatcher;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.RemovedRanges;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Masks erased phrases in stored JSON. Cairn's own field names, enum values and times are left unchanged, because Cairn
 * needs them to read the JSON back.
 */
public final class JsonPhraseMasker {
    /** These fields hold Cairn's own enum values and codes, which are not masked. */
    private static final Set<String> LABELLED = Set.of(
            "status",
            "kind",
            "tier",
            "origin",
            "completeness",
            "stated",
            "outcome",
            "level",
            "code",
            "distillation",
            "role",
            "type",
            "action",
            "decision",
            "stage",
            "mode");

    /** These fields hold objects whose keys are written by users, so the keys are masked too. */
    private static final Set<String> FREE_FORM = Set.of("variables", "conditions", "restatement", "metadata");

    private static final Pattern LABEL = Pattern.compile("[a-z_]{1,32}|[A-Z_]{1,32}");

    private static final Pattern TIME_OR_UUID =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private final PhraseMatcher phrases;

    public JsonPhraseMasker(PhraseMatcher phrases) {
        this.phrases = phrases;
    }

    /** Masks the value of the named field or column. The result equals the given value if no phrase was found. */
    public JsonNode apply(String name, JsonNode value) {
        return mask(name, value, false);
    }

    private JsonNode mask(String name, JsonNode value, boolean insideFreeForm) {
        boolean freeForm = insideFreeForm || FREE_FORM.contains(name);
        if (value.isArray()) {
            ArrayNode masked = Json.MAPPER.createArrayNode();
            value.forEach(element -> masked.add(mask(name, element, freeForm)));
            return masked;
        }
        if (value.isObject()) {
            ObjectNode masked = Json.MAPPER.createObjectNode();
            value.forEachEntry(
                    (field, inner) -> masked.set(freeForm ? phrases.mask(field) : field, mask(field, inner, freeForm)));
            return masked;
        }
        boolean written = freeForm ? value.isTextual() || value.isNumber() : value.isTextual() && !isOwn(name, value);
        RemovedRanges found = written ? phrases.find(value.asText()) : RemovedRanges.NONE;
        return found.isEmpty() ? value : TextNode.valueOf(found.applyTo(value.asText()));
    }

    private static boolean isOwn(String name, JsonNode value) {
        return name.equals("scope")
                || (LABELLED.contains(name) && LABEL.matcher(value.asText()).matches())
                || TIME_OR_UUID.matcher(value.asText()).matches();
    }
}
