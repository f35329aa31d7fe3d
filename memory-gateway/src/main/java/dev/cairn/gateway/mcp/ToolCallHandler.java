package dev.cairn.gateway.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.json.Json;
import dev.cairn.core.redact.RedactionCounter;
import dev.cairn.domain.jobs.IdempotencyService;
import dev.cairn.domain.jobs.JobWaiter;
import dev.cairn.domain.jobs.RedactionReport;
import dev.cairn.gateway.http.RequestScopeResolver;
import dev.cairn.gateway.security.CurrentCaller;
import dev.cairn.service.Problem;
import dev.cairn.service.Problems;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.TraceId;
import io.quarkiverse.mcp.server.ToolResponse;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * Runs a tool call: reads its arguments, applies {@code request_id}, waits for its job, and turns a failure into an
 * error result.
 */
@Singleton
class ToolCallHandler {
    private final ToolArguments arguments;
    private final RequestScopeResolver scope;
    private final IdempotencyService idempotencyService;

    private final JobWaiter waiter;
    private final Duration timeout;

    ToolCallHandler(
            ToolArguments arguments,
            RequestScopeResolver scope,
            IdempotencyService idempotencyService,
            JobWaiter waiter,
            @ConfigProperty(name = "cairn.mcp.wait", defaultValue = "8s") Duration timeout) {
        this.arguments = arguments;
        this.scope = scope;
        this.idempotencyService = idempotencyService;

        this.waiter = waiter;
        this.timeout = timeout;
    }

    private record Failure(String error, String message) {}

    <A extends Record> Uni<ToolResponse> call(Tool<A> tool, RoutingContext request, JsonNode json) {
        Caller caller = CurrentCaller.of(request);
        TraceId trace = request.get(TraceId.HEADER);
        return Uni.createFrom()
                .<Object>deferred(() -> trace.during(() -> run(tool, caller, json)))
                .runSubscriptionOn(Infrastructure.getDefaultWorkerPool())
                .map(result -> McpRoutes.toolSet(request) == ToolSet.CORE
                        ? CoreToolFormat.result(tool.name(), json, result)
                        : result)
                .map(result -> ToolResponse.success(Json.write(result)))
                .onFailure()
                .recoverWithItem(ToolCallHandler::failure);
    }

    private <A extends Record> Uni<Object> run(Tool<A> tool, Caller caller, JsonNode json) {
        A read = scope.resolve(
                caller, arguments.read(tool, json, scope.implied(caller)), tool.access() != Tool.Access.READS);
        Object result = tool.access() == Tool.Access.READS
                ? tool.handler().apply(caller, read)
                : RedactionCounter.counting(() -> write(
                        tool, caller, read, json.path(ToolArguments.REQUEST_ID).asText("")));
        return result instanceof Job job
                ? waiter.await(caller, job, timeout)
                        .map(awaited -> RedactionReport.addTo(tool.report().of(caller, read, awaited), awaited))
                : Uni.createFrom().item(result);
    }

    /** Runs a write once for each request id. A retry gets the first reply, or the current state of the first job. */
    private <A extends Record> Object write(Tool<A> tool, Caller caller, A read, String requestId) {
        caller.requireWriting();
        Supplier<?> write = tool.access() == Tool.Access.PREPARES
                ? (Supplier<?>) tool.handler().apply(caller, read)
                : () -> tool.handler().apply(caller, read);
        return idempotencyService.once(new IdempotencyService.Attempt(caller, tool.name(), requestId, read), write);
    }

    private static ToolResponse failure(Throwable failure) {
        Problem problem = Problems.from(failure);
        return ToolResponse.error(Json.write(new Failure(problem.code(), problem.detail())));
    }
}
