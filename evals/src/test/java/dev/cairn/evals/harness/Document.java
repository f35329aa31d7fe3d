package dev.cairn.evals.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** JSON that a test reads by dotted paths, such as {@code result.outcome} or {@code hits.0.text}. */
public interface Document {
    JsonNode json();

    /** The node at the path, which may be missing. */
    default JsonNode at(String path) {
        return json().at("/" + path.replace('.', '/'));
    }

    default String text(String path) {
        return present(path).asText();
    }

    default long number(String path) {
        return present(path).asLong();
    }

    /** One field of every element of a list. */
    default List<String> each(String listPath, String field) {
        return present(listPath)
                .valueStream()
                .map(element -> element.path(field).asText())
                .toList();
    }

    private JsonNode present(String path) {
        if (at(path).isMissingNode()) {
            throw new AssertionError("No " + path + " in " + this);
        }
        return at(path);
    }
}
