package dev.cairn.gateway.api.sharing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.Page;
import dev.cairn.domain.jobs.JobView;
import dev.cairn.domain.requests.Fields;
import dev.cairn.domain.sharing.ShareService;
import dev.cairn.domain.sharing.ShareService.ShareRequest;
import dev.cairn.gateway.http.RestCall;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Blocking
@Path("/api/v1/shares")
public class ShareResource {
    private final RestCall call;
    private final ShareService shareService;

    ShareResource(RestCall call, ShareService shareService) {
        this.call = call;
        this.shareService = shareService;
    }

    @GET
    @Operation(summary = "The scopes that you share")
    public Page<ShareService.ShareView> listShares() {
        return new Page<>(shareService.list(call.caller()), null);
    }

    @GET
    @Path("/preview")
    @Operation(summary = "What sharing a scope would give the team now")
    public Page<ShareService.Offered> previewShare(@RestQuery @Nullable String scope, @RestQuery @Nullable String to) {
        return shareService.preview(call.caller(), new ShareRequest(scope, to), call.page());
    }

    @POST
    @Operation(summary = "Share a scope's present and future decisions, constraints and procedures (job)")
    @APIResponseSchema(value = JobView.class, responseCode = "202")
    public Uni<Response> startShare(@Nullable ShareRequest body) {
        ShareRequest request = RestCall.body(body);
        return call.job(request, () -> shareService.start(call.caller(), request));
    }

    @DELETE
    @Path("/{id}")
    @Operation(summary = "Stop a share; with withdraw=true its copies are deleted too")
    @APIResponseSchema(ShareService.Stopped.class)
    public JsonNode stopShare(String id, @RestQuery @Nullable String withdraw) {
        if (withdraw != null && !withdraw.matches("true|false")) {
            throw CairnException.invalid("invalid_field", "withdraw must be true or false.");
        }
        return call.once(
                withdraw, () -> shareService.stop(call.caller(), Fields.id("share", id), "true".equals(withdraw)));
    }
}
