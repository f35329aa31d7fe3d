package dev.cairn.gateway.http;

import dev.cairn.domain.jobs.IdempotencyService;
import dev.cairn.store.jobs.Job;
import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import io.smallrye.mutiny.unchecked.Unchecked;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.Priority;
import jakarta.inject.Provider;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import jakarta.ws.rs.core.UriInfo;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Implements {@link Idempotent}. It runs after the caller's role has been checked and the request validated. */
@Idempotent
@Interceptor
@Priority(Interceptor.Priority.PLATFORM_AFTER + 900)
class IdempotencyInterceptor {
    private final IdempotencyService idempotency;
    private final Provider<ApiRequest> calls;
    private final CurrentVertxRequest current;
    private final UriInfo uri;

    IdempotencyInterceptor(
            IdempotencyService idempotency, Provider<ApiRequest> calls, CurrentVertxRequest current, UriInfo uri) {
        this.idempotency = idempotency;
        this.calls = calls;
        this.current = current;
        this.uri = uri;
    }

    @AroundInvoke
    @Nullable
    Object once(InvocationContext write) {
        ApiRequest call = calls.get();
        Class<?> declared = write.getMethod().getReturnType();
        if (declared == Job.class) {
            // An invalid ?wait= is refused before the job is created.
            call.waitTime();
        }
        RoutingContext context = current.getCurrent();
        Object reply = idempotency.once(
                new IdempotencyService.Attempt(
                        call.caller(),
                        context.request().method() + " " + context.normalizedPath(),
                        context.request().getHeader("Idempotency-Key"),
                        Arrays.asList(sent(write), call.space(null))),
                Unchecked.supplier(write::proceed));
        if (declared.isInstance(reply)) {
            return reply;
        }
        if (declared != void.class) {
            // The reply is JSON, which cannot be returned as the method's declared type. Leave it in the context for
            // WriteResponseFilter to send.
            context.put(WriteResponseFilter.JSON_REPLY, reply);
        }
        return null;
    }

    /** Returns the input that a retry must repeat exactly: the body, or else the arguments that are not in the path. */
    private @Nullable Object sent(InvocationContext write) {
        Parameter[] parameters = write.getMethod().getParameters();
        List<Object> arguments = IntStream.range(0, parameters.length)
                .filter(i -> !uri.getPathParameters().containsKey(parameters[i].getName()))
                .filter(i -> parameters[i].getType() != Supplier.class)
                .mapToObj(i -> write.getParameters()[i])
                .toList();
        return arguments.stream()
                .filter(Record.class::isInstance)
                .findFirst()
                .orElse(arguments.size() > 1 ? arguments : arguments.isEmpty() ? null : arguments.get(0));
    }
}
