package dev.cairn.gateway.api.identity;

import dev.cairn.core.text.Page;
import dev.cairn.domain.identity.AuditService;
import dev.cairn.gateway.http.RestCall;
import dev.cairn.store.audit.AuditLog;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/audit")
public class AuditResource {
    private final RestCall call;
    private final AuditService audit;

    AuditResource(RestCall call, AuditService audit) {
        this.call = call;
        this.audit = audit;
    }

    @GET
    @Operation(summary = "List who did what, newest first, in the spaces that you administer; action filters by prefix")
    public Page<AuditLog.Entry> listAuditEntries(@QueryParam("action") @Nullable String action) {
        return audit.list(call.caller(), call.space(null), action, call.page());
    }
}
