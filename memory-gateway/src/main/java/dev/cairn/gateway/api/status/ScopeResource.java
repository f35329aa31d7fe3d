package dev.cairn.gateway.api.status;

import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.domain.status.ScopeService;
import dev.cairn.gateway.http.RestCall;
import dev.cairn.store.archive.SessionSummary;
import dev.cairn.store.space.ScopeSummary;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
public class ScopeResource {
    private final RestCall call;
    private final ScopeService scopes;

    ScopeResource(RestCall call, ScopeService scopes) {
        this.call = call;
        this.scopes = scopes;
    }

    @GET
    @Path("/scopes")
    @Operation(
            operationId = "listScopes",
            summary = "List scopes with their counts, newest first; prefix=user: gives the end users")
    public Page<ScopeSummary> listScopes(@RestQuery @Nullable String prefix) {
        return scopes.list(call.visibility(), prefix, call.page());
    }

    @GET
    @Path("/sessions")
    @Operation(operationId = "listSessions", summary = "List conversations with their counts, newest first")
    public Page<SessionSummary> listSessions(@RestQuery @Nullable String scope, @RestQuery @Nullable String filter) {
        return scopes.sessions(call.visibility(), Scope.parseFilter(scope), call.filter(filter), call.page());
    }
}
