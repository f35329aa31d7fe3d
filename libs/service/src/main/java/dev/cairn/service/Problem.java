package dev.cairn.service;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An RFC 9457 problem document. {@code code} is stable, and {@code detail} says how to fix the request. */
public record Problem(
        String type,
        String title,
        int status,
        String code,
        String detail,
        @Nullable Long retryAfterSeconds) {

    public static Problem of(int status, String code, String detail) {
        return new Problem(
                "about:blank", HttpResponseStatus.valueOf(status).reasonPhrase(), status, code, detail, null);
    }

    public static Problem of(CairnException refusal) {
        Problem plain = of(refusal.kind().status(), refusal.code(), refusal.detail());
        Long seconds =
                refusal.retryAfter().map(wait -> Math.max(1, wait.toSeconds())).orElse(null);
        return new Problem(plain.type, plain.title, plain.status, plain.code, plain.detail, seconds);
    }

    /** Converts another service's problem document back into an exception. */
    public CairnException toException() {
        CairnException.Kind kind = Arrays.stream(CairnException.Kind.values())
                .filter(known -> known.status() == status)
                .findFirst()
                .orElse(CairnException.Kind.INTERNAL);
        return new CairnException(
                kind, code, detail, retryAfterSeconds == null ? null : Duration.ofSeconds(retryAfterSeconds));
    }

    @JsonIgnore
    public Map<String, String> headers() {
        Map<String, String> headers = new LinkedHashMap<>(Map.of("Content-Type", "application/problem+json"));
        if (retryAfterSeconds != null) {
            headers.put("Retry-After", retryAfterSeconds.toString());
        }
        if (status == CairnException.Kind.UNAUTHENTICATED.status()) {
            headers.put("WWW-Authenticate", "Bearer");
        }
        return headers;
    }

    /** Sends this problem as the response, from a filter that stops the request before its route. */
    public void send(RoutingContext context) {
        if (!context.request().isEnded()) {
            // The body is read and dropped, because a client that is still sending would miss the answer.
            context.request().handler(ignored -> {}).resume();
        }
        headers().forEach(context.response()::putHeader);
        var unused = context.response().setStatusCode(status).end(Json.write(this));
    }
}
