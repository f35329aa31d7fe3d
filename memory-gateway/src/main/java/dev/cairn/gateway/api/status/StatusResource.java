package dev.cairn.gateway.api.status;

import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.domain.status.ScopeService;
import dev.cairn.domain.status.StatusService;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.store.archive.SessionSummary;
import dev.cairn.store.space.ScopeSummary;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
public class StatusResource {
    private final ApiRequest call;
    private final StatusService statusService;
    private final ScopeService scopes;

    StatusResource(ApiRequest call, StatusService statusService, ScopeService scopes) {
        this.call = call;
        this.statusService = statusService;
        this.scopes = scopes;
    }

    @GET
    @Path("/status")
    @Operation(summary = "Counts, backlog, index coverage and the models in use")
    public StatusService.StatusReport readStatus() {
        return statusService.of(call.caller(), call.space(null));
    }

    @GET
    @Path("/scopes")
    @Operation(summary = "List scopes with their counts, newest first; prefix=user: gives the end users")
    public Page<ScopeSummary> listScopes(@RestQuery @Nullable String prefix) {
        return scopes.list(call.visibility(), prefix, call.page());
    }

    @GET
    @Path("/sessions")
    @Operation(summary = "List conversations with their counts, newest first")
    public Page<SessionSummary> listSessions(@RestQuery @Nullable String scope, @RestQuery @Nullable String filter) {
        return scopes.sessions(call.visibility(), Scope.parseFilter(scope), call.filter(filter), call.page());
    }
}
