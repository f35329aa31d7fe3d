package dev.cairn.service;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.ConstraintViolationException;
import jakarta.validation.ElementKind;
import jakarta.validation.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;

/**
 * Converts a bean-validation failure into a {@link Problem}. The type of constraint decides the error code. The detail
 * is the field's name followed by the constraint's {@code message}, or by default wording if it sets none. The
 * validator's interpolated messages are not used, because they could quote a value.
 */
final class ConstraintProblems {
    private ConstraintProblems() {}

    /** Reports the first violation in order of field name, so that the same request always gets the same error. */
    static Problem problem(ConstraintViolationException failure) {
        return failure.getConstraintViolations().stream()
                .min(Comparator.comparing(ConstraintProblems::field)
                        .thenComparing(ConstraintViolation::getMessageTemplate))
                .map(ConstraintProblems::problem)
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

    /** Returns the field's path in snake case, or an empty string if the violation concerns the whole body. */
    private static String field(ConstraintViolation<?> violation) {
        List<Path.Node> path = StreamSupport.stream(violation.getPropertyPath().spliterator(), false)
                .toList();
        return path.stream()
                .filter(node -> node.getKind() == ElementKind.PROPERTY || isSingleValue(path.get(0), node))
                .map(node -> new PropertyNamingStrategies.SnakeCaseStrategy().translate(node.getName()))
                .collect(Collectors.joining("."));
    }

    /** Whether a step of the path is a query or form parameter, as opposed to a request's record. */
    private static boolean isSingleValue(Path.Node method, Path.Node step) {
        return step.getKind() == ElementKind.PARAMETER
                && !method.as(Path.MethodNode.class)
                        .getParameterTypes()
                        .get(step.as(Path.ParameterNode.class).getParameterIndex())
                        .isRecord();
    }
}
