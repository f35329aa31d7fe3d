package dev.cairn.domain.requests;

import dev.cairn.core.archive.Role;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.text.CleanText;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Times;
import dev.cairn.store.RowFilter;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code filter} of a search or a list, as a caller sends it. A row must match every part of it. */
public record FilterRequest(
        @Arg("Values by key, or $eq, $ne, $gt, $gte, $lt, $lte, $in.") @Nullable
        Map<String, @Nullable Object> metadata,

        @Arg("Memories with all of them.") @Nullable List<@Nullable String> tags,
        @Arg("Memories of any of them.") @Nullable List<@Nullable String> kinds,
        @Arg("Turns of any of them.") @Nullable List<@Nullable String> roles,
        @Arg("A conversation's source.") @Nullable String source,
        @Arg("ISO time, included.") @Nullable String since,
        @Arg("ISO time, excluded.") @Nullable String until) {
    /** The most comparisons in a metadata filter. It is limited because PostgreSQL evaluates them by recursion. */
    private static final int MAX_COMPARISONS = 500;

    private static final Map<String, String> ORDERS = Map.of("$gt", ">", "$gte", ">=", "$lt", "<", "$lte", "<=");

    /** Validates a filter, which may be absent. A date without a time means the start of that day in {@code zone}. */
    public static RowFilter read(@Nullable FilterRequest sent, ZoneId zone) {
        return sent == null
                ? RowFilter.NONE
                : new RowFilter(
                        sent.metadata == null || sent.metadata.isEmpty() ? null : predicate(sent.metadata),
                        entries("tags", sent.tags).toList(),
                        entries("kinds", sent.kinds)
                                .map(kind -> Kind.parse("filter.kinds", kind))
                                .collect(Collectors.toSet()),
                        entries("roles", sent.roles)
                                .map(role -> Labelled.parse(Role.class, "filter.roles", role))
                                .collect(Collectors.toSet()),
                        FieldChecks.name("filter.source", sent.source),
                        Times.parseDay("filter.since", sent.since, zone, ZoneOffset.UTC),
                        Times.parseDay("filter.until", sent.until, zone, ZoneOffset.UTC));
    }

    private static Stream<String> entries(String field, @Nullable List<@Nullable String> sent) {
        return sent == null
                ? Stream.empty()
                : sent.stream()
                        .map(entry -> FieldChecks.required("Each of filter." + field, entry)
                                .strip());
    }

    /**
     * Builds an SQL/JSON path predicate. Keys and values are written as JSON, so that the path language reads them as
     * literals.
     */
    private static String predicate(Map<String, @Nullable Object> wanted) {
        List<String> conditions = new ArrayList<>();
        int comparisons = 0;
        for (Map.Entry<String, @Nullable Object> entry : wanted.entrySet()) {
            String field = "$." + Json.write(CleanText.of(entry.getKey()));
            Map<?, ?> operators = entry.getValue() instanceof Map<?, ?> given && !given.isEmpty()
                    ? given
                    : Collections.singletonMap("$eq", entry.getValue());
            for (Map.Entry<?, ?> operator : operators.entrySet()) {
                comparisons += operator.getValue() instanceof List<?> values ? values.size() + 1 : 1;
                conditions.add(condition(field, operator.getKey().toString(), operator.getValue()));
            }
        }
        if (comparisons > MAX_COMPARISONS) {
            throw invalid("filter.metadata may hold at most " + MAX_COMPARISONS + " values.");
        }
        return String.join(" && ", conditions);
    }

    private static String condition(String field, String operator, @Nullable Object operand) {
        if (ORDERS.containsKey(operator)) {
            // If the operand is a number, double() converts the stored value, so that a string such as "10" is compared
            // numerically.
            return "exists(%s ? (@%s %s %s))"
                    .formatted(
                            field,
                            operand instanceof Number ? ".double()" : "",
                            ORDERS.get(operator),
                            literal(operand));
        }
        return switch (operator) {
            case "$eq" -> equalTo(field, operand);
            case "$ne" -> "!(" + equalTo(field, operand) + ")";
            case "$in" -> {
                if (!(operand instanceof List<?> values)) {
                    throw invalid("$in takes an array of values.");
                }
                yield values.isEmpty()
                        ? "1 == 0"
                        : values.stream()
                                .map(value -> equalTo(field, value))
                                .collect(Collectors.joining(" || ", "(", ")"));
            }
            default -> throw invalid("The operators of filter.metadata are $eq, $ne, $gt, $gte, $lt, $lte and $in.");
        };
    }

    /** Builds a test for equality, in which a missing key equals null. */
    private static String equalTo(String field, @Nullable Object value) {
        return value == null ? "!exists(" + field + ")" : "exists(%s ? (@ == %s))".formatted(field, literal(value));
    }

    private static String literal(@Nullable Object value) {
        if (value instanceof String text) {
            return Json.write(CleanText.of(text));
        }
        if (value instanceof Boolean || (value instanceof Number number && Double.isFinite(number.doubleValue()))) {
            return Json.write(value);
        }
        throw invalid("filter.metadata compares with strings, numbers, true and false. For one of several, use $in.");
    }

    private static CairnException invalid(String detail) {
        return CairnException.invalid("invalid_filter", detail);
    }
}
