package dev.cairn.evals.baselines;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What a released description promises and the present one does not. Adding is allowed, unless it is required. */
final class Breaks {
    private static final Set<String> PROSE =
            Set.of("description", "summary", "title", "examples", "tags", "info", "servers");

    private final List<String> found = new ArrayList<>();

    private Breaks() {}

    static List<String> between(JsonNode released, JsonNode present) {
        Breaks breaks = new Breaks();
        breaks.compare("", released, present);
        return breaks.found;
    }

    private void compare(String place, JsonNode released, JsonNode present) {
        if (present.isMissingNode()) {
            found.add(place + " is gone");
        } else if (released.isObject()) {
            compareObjects(place, released, present);
        } else if (released.isArray()) {
            compareArrays(place, released, present);
        } else if (!released.equals(present)) {
            found.add(place + " was " + released + " and is " + present);
        }
    }

    private void compareObjects(String place, JsonNode released, JsonNode present) {
        boolean keysAreNames = place.endsWith("/properties");
        released.forEachEntry((name, value) -> {
            if (keysAreNames || !(PROSE.contains(name) || name.equals("required"))) {
                compare(place + "/" + name, value, present.path(name));
            }
        });
        for (JsonNode name : keysAreNames ? List.<JsonNode>of() : present.path("required")) {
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
    private static JsonNode counterpart(JsonNode item, JsonNode others) {
        return others.valueStream()
                .filter(other -> item.has("name")
                        ? item.get("name").equals(other.get("name"))
                        : between(item, other).isEmpty())
                .findFirst()
                .orElse(MissingNode.getInstance());
    }
}
