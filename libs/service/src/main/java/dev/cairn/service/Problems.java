package dev.cairn.service;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.InputCoercionException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import dev.cairn.core.error.CairnException;
import dev.cairn.store.Database;
import dev.cairn.store.SqlFailures;
import dev.cairn.store.jobs.TraceId;
import io.vertx.core.http.HttpClosedException;
import jakarta.validation.ConstraintViolationException;
import jakarta.ws.rs.WebApplicationException;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.Collection;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Converts any exception into a problem document. Libraries' messages are never passed on, as they may quote content.
 */
public final class Problems {
    private static final Logger LOG = Logger.getLogger(Problems.class);

    private Problems() {}

    public static Problem from(Throwable failure) {
        return cause(failure, CairnException.class)
                .map(Problem::of)
                .or(() -> cause(failure, ConstraintViolationException.class).map(ConstraintProblems::problem))
                .or(() -> cause(failure, UnrecognizedPropertyException.class).map(Problems::unknownField))
                .or(() -> json(failure))
                .or(() -> cause(failure, WebApplicationException.class)
                        .map(refusal -> http(refusal.getResponse().getStatus())))
                .orElseGet(() -> unexpected(failure));
    }

    /** Returns the problem document for an error status that the HTTP layer produced. */
    public static Problem http(int status) {
        return switch (status) {
            case 404 -> Problem.of(status, "route_not_found", "No such route; /q/openapi lists them.");
            case 405 -> Problem.of(status, "method_not_allowed", "This route takes another method; see /q/openapi.");
            case 406 -> Problem.of(status, "not_acceptable", "Send Accept: application/json.");
            case 413 -> Problem.of(status, "body_too_large", "The request body is over CAIRN_LIMITS_BODY_BYTES.");
            case 415 -> Problem.of(status, "unsupported_media_type", "Send Content-Type: application/json.");
            default -> Problem.of(status, "bad_request", "The request is malformed; see /q/openapi.");
        };
    }

    private static Optional<Problem> json(Throwable failure) {
        return cause(failure, StreamConstraintsException.class)
                .map(limit -> pastLimit(limit.getOriginalMessage()))
                .or(() -> cause(failure, JsonMappingException.class)
                        .filter(e ->
                                e instanceof MismatchedInputException || e.getCause() instanceof InputCoercionException)
                        .map(e -> Problem.of(400, "invalid_field", path(e) + " must be " + expected(e) + ".")))
                .or(() -> cause(failure, JsonProcessingException.class)
                        .map(e -> Problem.of(400, "invalid_json", "This is not valid JSON" + place(e.getLocation()))))
                .or(() -> cause(failure, CharConversionException.class)
                        .map(e -> Problem.of(400, "invalid_json", "The body must be JSON in UTF-8.")));
    }

    private static Problem unknownField(UnrecognizedPropertyException failure) {
        String path = path(failure);
        String name = failure.getPropertyName();
        return Problem.of(UnknownFieldErrors.of(
                "field",
                path.substring(0, Math.max(0, path.length() - name.length())),
                name,
                failure.getKnownPropertyIds().stream().map(Object::toString).toList()));
    }

    private static Problem pastLimit(String parsersMessage) {
        if (parsersMessage.contains("getMaxTokenCount")) {
            return Problem.of(
                    413,
                    "too_many_elements",
                    "The JSON has more elements than CAIRN_LIMITS_ELEMENTS; send it in parts.");
        }
        return parsersMessage.contains("nesting")
                ? Problem.of(400, "json_too_deep", "The JSON nesting is deeper than CAIRN_LIMITS_JSON_DEPTH.")
                : Problem.of(400, "invalid_json", "A number, name or string in the JSON is too long.");
    }

    private static Problem unexpected(Throwable failure) {
        if (Database.isOutage(failure)) {
            LOG.warn("A request failed because the database is down or busy");
            return Problem.of(503, "database_unavailable", "The database is down or busy. Try again shortly.");
        }
        // A client that disconnected is not a server error, and should not trigger an alert.
        if (failure instanceof IOException
                && (failure.getCause() instanceof ClosedChannelException
                        || cause(failure, HttpClosedException.class).isPresent())) {
            return Problem.of(400, "request_broken_off", "The connection closed before the body had been read.");
        }
        TraceId trace = TraceId.current();
        LOG.errorf("Request %s failed. %s", trace, SqlFailures.trace(failure));
        return Problem.of(
                500, "internal_error", "Cairn failed on this request; its log has the cause under " + trace + ".");
    }

    private static String path(JsonMappingException failure) {
        String path = failure.getPath().stream()
                .map(step -> step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName())
                .collect(Collectors.joining());
        return path.isEmpty() ? "The body" : path.replaceFirst("^\\.", "");
    }

    private static String expected(JsonMappingException failure) {
        Class<?> type = failure instanceof MismatchedInputException mismatch ? mismatch.getTargetType() : Long.class;
        if (type == null) {
            return "one JSON value of the documented type";
        }
        if (Collection.class.isAssignableFrom(type)) {
            return "an array";
        }
        return switch (type.getSimpleName()) {
            case "String" -> "a string";
            case "Integer", "int", "Long", "long" -> "a whole number within range";
            case "Double", "double" -> "a number";
            case "Boolean", "boolean" -> "true or false";
            default -> "a JSON object";
        };
    }

    private static String place(@Nullable JsonLocation at) {
        return at == null ? "." : " at line " + at.getLineNr() + ", column " + at.getColumnNr() + ".";
    }

    private static <T> Optional<T> cause(Throwable failure, Class<T> type) {
        return Stream.iterate(failure, cause -> cause != null, Throwable::getCause)
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst();
    }
}
