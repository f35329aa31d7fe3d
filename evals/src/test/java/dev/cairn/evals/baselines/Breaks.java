package dev.cairn.evals.baselines;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a released description promises and the present one does not. Adding is allowed, unless a request requires it. */
final class Breaks {
    private static final Set<String> PROSE =
            Set.of("description", "summary", "title", "examples", "tags", "info", "servers");

    private final List<String> found = new ArrayList<>();

    private final Set<String> followed = new HashSet<>();
    private final JsonNode releasedDocument;
    private final JsonNode presentDocument;

    private Breaks(JsonNode releasedDocument, JsonNode presentDocument) {
        this.releasedDocument = releasedDocument;
        this.presentDocument = presentDocument;
    }

    static List<String> between(JsonNode released, JsonNode present) {
        return new Breaks(released, present).within(released, present);
    }

    private List<String> within(JsonNode released, JsonNode present) {
        Breaks breaks = new Breaks(releasedDocument, presentDocument);
        breaks.followed.addAll(followed);
        breaks.compare("", released, present);
        return breaks.found;
    }

    private void compare(String place, JsonNode released, JsonNode present) {
        if (place.equals("/components/schemas")) {
            return;
        }
        if (present.isMissingNode()) {
            found.add(place + " is gone");
        } else if (isReply(place)
                && !released.has("anyOf")
                && present.at("/anyOf/1/type").asText().equals("null")) {
            // The description of 0.1.0 does not say which fields of a reply may be null.
            compare(place, released, present.at("/anyOf/0"));
        } else if (released.has("$ref") || present.has("$ref")) {
            // A schema is compared wherever a route uses it. Its name is a class's, and never travels.
            if (!released.has("$ref")
                    || followed.add(isReply(place) + " " + released.get("$ref") + " " + present.path("$ref"))) {
                compare(place, resolve(releasedDocument, released), resolve(presentDocument, present));
            }
        } else if (released.isObject()) {
            compareObjects(place, released, present);
        } else if (released.isArray()) {
            compareArrays(place, released, present);
        } else if (!released.equals(present)) {
            found.add(place + " was " + released + " and is " + present);
        }
    }

    private static boolean isReply(String place) {
        return place.contains("/responses/");
    }

    private static JsonNode resolve(JsonNode document, JsonNode schema) {
        return schema.has("$ref") ? document.at(schema.get("$ref").asText().substring(1)) : schema;
    }

    private void compareObjects(String place, JsonNode released, JsonNode present) {
        boolean keysAreNames = place.endsWith("/properties");
        released.forEachEntry((name, value) -> {
            if (keysAreNames || !(PROSE.contains(name) || name.equals("required"))) {
                compare(place + "/" + name, value, present.path(name));
            }
        });
        for (JsonNode name : keysAreNames || isReply(place) ? List.<JsonNode>of() : present.path("required")) {
            if (released.path("required").valueStream().noneMatch(name::equals)) {
                found.add(place + " now requires " + name);
            }
        }
        for (JsonNode parameter : keysAreNames ? List.<JsonNode>of() : present.path("parameters")) {
            if (parameter.path("required").asBoolean()
                    && !counterpart(parameter, released.path("parameters"))
                            .path("required")
                            .asBoolean()) {
                found.add(place + " now requires " + parameter.path("name"));
            }
        }
    }

    private void compareArrays(String place, JsonNode released, JsonNode present) {
        for (JsonNode item : released) {
            compare(place + "/" + item.path("name").asText(item.asText()), item, counterpart(item, present));
        }
    }

    /** Items are matched by their name, or else by keeping all that they promised. */
    private JsonNode counterpart(JsonNode item, JsonNode others) {
        return others.valueStream()
                .filter(other -> item.has("name")
                        ? item.get("name").equals(other.get("name"))
                        : within(item, other).isEmpty())
                .findFirst()
                .orElse(MissingNode.getInstance());
    }
}
