package dev.cairn.gateway.http;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.jobs.JobView;
import dev.cairn.domain.jobs.JobWaiter;
import dev.cairn.domain.requests.FilterRequest;
import dev.cairn.gateway.security.CurrentCaller;
import dev.cairn.store.RowFilter;
import dev.cairn.store.jobs.Job;
import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives a REST route the parts of the current request that all routes share: the caller, space, paging and {@code
 * ?wait=}.
 */
@Singleton
public class ApiRequest {
    private static final int MAX_WAIT_SECONDS = 60;

    private final CurrentVertxRequest current;
    private final CurrentCaller caller;

    private final JobWaiter waiter;
    private final ObjectMapper mapper;
    private final TimeZoneService zones;

    ApiRequest(
            CurrentVertxRequest current,
            CurrentCaller caller,
            JobWaiter waiter,
            ObjectMapper mapper,
            TimeZoneService zones) {
        this.mapper = mapper;
        this.zones = zones;

        this.current = current;
        this.caller = caller;

        this.waiter = waiter;
    }

    public Caller caller() {
        return caller.get();
    }

    /** Returns the space that the body names, or else the one in {@code ?space=}. */
    public @Nullable String space(@Nullable String inBody) {
        return inBody != null ? inBody : request().getParam("space");
    }

    /** Returns the spaces to read: the one in {@code ?space=}, or else all of the caller's. */
    public Visibility visibility() {
        return caller().visibility(space(null));
    }

    public PageRequest page() {
        return PageRequest.parse(request().getParam("cursor"), request().getParam("limit"));
    }

    /** Reads a list's {@code ?filter=}, which is JSON. */
    public RowFilter filter(@Nullable String json) {
        if (json == null || json.isBlank()) {
            return RowFilter.NONE;
        }
        try {
            return FilterRequest.read(
                    mapper.readerFor(FilterRequest.class)
                            .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                            .readValue(json),
                    zones.of(caller()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns how long {@code ?wait=} asks to wait for a job. */
    public Duration waitTime() {
        String seconds = request().getParam("wait", "0");
        if (!seconds.matches("\\d{1,4}(\\.\\d{1,9})?") || Double.parseDouble(seconds) > MAX_WAIT_SECONDS) {
            throw CairnException.invalid("invalid_wait", "wait must be from 0 to " + MAX_WAIT_SECONDS + " seconds.");
        }
        return Duration.ofMillis((long) (Double.parseDouble(seconds) * 1000));
    }

    /**
     * Runs the write in a transaction, once for each {@code Idempotency-Key}, and returns its reply as JSON. It is for
     * a route that cannot itself be {@link Idempotent}, for example because it first does slow work outside a
     * transaction. A retry must send the same {@code request}.
     */
    @Idempotent
    public Object once(@Nullable Object request, Supplier<?> write) {
        return write.get();
    }

    /** Like {@link #once}, for a write that makes a job. */
    @Idempotent
    public Job accept(@Nullable Object request, Supplier<Job> write) {
        return write.get();
    }

    /** Answers 202, or 200 if the job ends within {@code ?wait=}. */
    public Uni<Response> await(Job accepted, Function<Job, JobView> view) {
        Duration timeout = waitTime();
        return waiter.await(caller(), accepted, timeout)
                .map(job -> Response.status(!timeout.isZero() && job.status().isFinished() ? 200 : 202)
                        .header("Location", "/api/v1/jobs/" + job.id())
                        .entity(view.apply(job))
                        .build());
    }

    private HttpServerRequest request() {
        return current.getCurrent().request();
    }
}
