package dev.cairn.service;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.ConstraintViolationException;
import jakarta.validation.ElementKind;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;

/**
 * Words a request's broken constraint. The kind of constraint gives the code, and a constraint's own {@code message}
 * replaces the words after the field's name. The validator's messages are not used, so none can quote a value.
 */
final class Violations {
    private Violations() {}

    /** The first by field name, so that one request always gets one answer. */
    static Problem problem(ConstraintViolationException failure) {
        return failure.getConstraintViolations().stream()
                .min(Comparator.comparing(Violations::field).thenComparing(ConstraintViolation::getMessageTemplate))
                .map(Violations::problem)
                .orElseThrow();
    }

    private static Problem problem(ConstraintViolation<?> violation) {
        String field = field(violation);
        if (field.isEmpty()) {
            return Problem.of(400, "body_required", "Send a JSON object as the body.");
        }
        Map<String, Object> limits = violation.getConstraintDescriptor().getAttributes();
        return switch (violation
                .getConstraintDescriptor()
                .getAnnotation()
                .annotationType()
                .getSimpleName()) {
            case "NotNull", "NotBlank" -> problem(violation, "missing_field", "is required and must not be blank.");
            case "Size" ->
                problem(violation, "field_too_long", "may have at most " + limits.get("max") + " characters.");
            case "Range" ->
                problem(
                        violation,
                        "invalid_" + field,
                        "must be from " + limits.get("min") + " to " + limits.get("max") + ".");
            case "PositiveOrZero" -> problem(violation, "invalid_" + field, "must be 0 or more.");
            default -> problem(violation, "invalid_field", "is not valid.");
        };
    }

    private static Problem problem(ConstraintViolation<?> violation, String code, String usualWords) {
        String own = violation.getMessageTemplate();
        return Problem.of(400, code, field(violation) + " " + (own.startsWith("{") ? usualWords : own));
    }

    /** Empty for the request as a whole. */
    private static String field(ConstraintViolation<?> violation) {
        return StreamSupport.stream(violation.getPropertyPath().spliterator(), false)
                .filter(node -> node.getKind() == ElementKind.PROPERTY)
                .map(node -> new PropertyNamingStrategies.SnakeCaseStrategy().translate(node.getName()))
                .collect(Collectors.joining("."));
    }
}
