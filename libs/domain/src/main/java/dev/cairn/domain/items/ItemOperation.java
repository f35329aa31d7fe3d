package dev.cairn.domain.items;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.Labelled;
import jakarta.validation.constraints.Min;
import java.util.List;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One operation on items (JSON values stored under a namespace and a key), as sent in a request's list of operations.
 * Which fields are used depends on {@code op}. A search treats {@code namespace} as a prefix.
 */
public record ItemOperation(
        @Nullable String op,
        @Nullable List<@Nullable String> namespace,
        @Nullable String key,
        @Schema(implementation = Object.class) @Nullable JsonNode value,
        @Nullable List<@Nullable String> texts,
        @Nullable Double ttlSeconds,
        @Nullable String scope,
        @Nullable Boolean redact,
        @Nullable Boolean refreshTtl,
        @Nullable String query,
        @Schema(implementation = Object.class) @Nullable JsonNode filter,
        @Nullable List<@Nullable Match> match,
        @Min(value = 0, message = NOT_NEGATIVE) @Nullable Integer maxDepth,
        @Min(value = 0, message = NOT_NEGATIVE) @Nullable Integer limit,
        @Min(value = 0, message = NOT_NEGATIVE) @Nullable Integer offset) {

    private static final int MAX_OPERATIONS = 1_000;
    private static final String NOT_NEGATIVE = "must not be negative.";

    public enum Action implements Labelled {
        GET,
        PUT,
        DELETE,
        SEARCH,
        LIST_NAMESPACES
    }

    /**
     * A filter for listing namespaces. A namespace is a list of strings, called labels, and must begin with {@code
     * prefix} and end with {@code suffix}.
     */
    public record Match(
            @Nullable List<@Nullable String> prefix,
            @Nullable List<@Nullable String> suffix) {}

    public Action action() {
        return Labelled.parse(Action.class, "op", Objects.requireNonNullElse(op, ""));
    }

    public boolean writes() {
        return action() == Action.PUT || action() == Action.DELETE;
    }

    public List<String> labels() {
        return labels(namespace);
    }

    /** Returns the item's key. Unlike a memory's key, it may be blank or all digits. */
    public String requiredKey() {
        if (key == null) {
            throw CairnException.invalid("missing_field", "key is required.");
        }
        return key;
    }

    static List<String> labels(@Nullable List<@Nullable String> given) {
        if (given != null && given.stream().anyMatch(label -> label == null || label.isEmpty())) {
            throw CairnException.invalid(
                    "invalid_namespace", "A namespace's labels must be strings that are not empty.");
        }
        return given == null
                ? List.of()
                : given.stream().map(Objects::requireNonNull).toList();
    }

    /** Returns one request's operations unchanged, or throws if there are too many. */
    public static List<ItemOperation> checked(List<ItemOperation> batch) {
        if (batch.size() > MAX_OPERATIONS) {
            throw CairnException.tooLarge("too_many_operations", "A batch may have " + MAX_OPERATIONS + " ops.");
        }
        return batch;
    }
}
