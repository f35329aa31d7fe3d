package dev.cairn.domain.items;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a filter on item values as the key-value stores of the LangGraph agent framework do. An object matches if
 * the fields that the filter names match, and a list must match as a whole.
 */
final class ItemFilter {
    /** Compares values for equality. As in Python, 1 equals 1.0. */
    private static final Comparator<JsonNode> SAME =
            (one, other) -> one.isNumber() && other.isNumber() ? compare(one, other) : one.equals(other) ? 0 : 1;

    private ItemFilter() {}

    /** Compiles a filter. An unknown operator is refused here, even if there are no items to test. */
    static Predicate<JsonNode> of(JsonNode filter) {
        if (!filter.isObject()) {
            throw CairnException.invalid("invalid_filter", "filter must be a JSON object.");
        }
        return fields(filter);
    }

    private static Predicate<JsonNode> fields(JsonNode filter) {
        Predicate<JsonNode> all = JsonNode::isObject;
        for (Map.Entry<String, JsonNode> field : filter.properties()) {
            Predicate<JsonNode> condition = condition(field.getValue());
            all = all.and(value -> condition.test(value.path(field.getKey())));
        }
        return all;
    }

    private static Predicate<JsonNode> condition(JsonNode wanted) {
        if (wanted.isArray()) {
            Predicate<JsonNode> all = value -> value.isArray() && value.size() == wanted.size();
            for (int index = 0; index < wanted.size(); index++) {
                int at = index;
                Predicate<JsonNode> element = condition(wanted.get(at));
                all = all.and(value -> element.test(value.get(at)));
            }
            return all;
        }
        if (!wanted.isObject()) {
            return equalTo(wanted);
        }
        if (wanted.propertyStream().noneMatch(field -> field.getKey().startsWith("$"))) {
            return fields(wanted);
        }
        return wanted.propertyStream()
                .map(field -> operator(field.getKey(), field.getValue()))
                .reduce(value -> true, Predicate::and);
    }

    private static Predicate<JsonNode> operator(String name, JsonNode operand) {
        return switch (name) {
            case "$eq" -> equalTo(operand);
            case "$ne" -> equalTo(operand).negate();
            case "$gt" -> ordered(operand, order -> order > 0);
            case "$gte" -> ordered(operand, order -> order >= 0);
            case "$lt" -> ordered(operand, order -> order < 0);
            case "$lte" -> ordered(operand, order -> order <= 0);
            default ->
                throw CairnException.invalid(
                        "invalid_filter", "A filter's operators are $eq, $ne, $gt, $gte, $lt and $lte.");
        };
    }

    /** Builds a test for equality, in which a missing field equals null. */
    private static Predicate<JsonNode> equalTo(JsonNode wanted) {
        return value -> value.isMissingNode() ? wanted.isNull() : value.equals(SAME, wanted);
    }

    /**
     * Builds an ordering test. Numbers and numeric strings are compared by value, and other strings, such as dates, by
     * their characters.
     */
    private static Predicate<JsonNode> ordered(JsonNode bound, IntPredicate holds) {
        BigDecimal limit = number(bound);
        return value -> {
            BigDecimal amount = number(value);
            if (limit != null && amount != null) {
                return holds.test(amount.compareTo(limit));
            }
            return value.isTextual()
                    && bound.isTextual()
                    && holds.test(value.asText().compareTo(bound.asText()));
        };
    }

    private static int compare(JsonNode one, JsonNode other) {
        return one.isIntegralNumber() && other.isIntegralNumber()
                ? one.bigIntegerValue().compareTo(other.bigIntegerValue())
                : Double.compare(one.doubleValue() + 0.0, other.doubleValue() + 0.0);
    }

    private static @Nullable BigDecimal number(JsonNode value) {
        String spelled = value.asText("").strip();
        return spelled.matches("[+-]?\\d{1,400}(\\.\\d{1,400})?([eE][+-]?\\d{1,3})?") ? new BigDecimal(spelled) : null;
    }
}
