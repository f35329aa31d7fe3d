package dev.cairn.gateway.api.sharing;

import dev.cairn.core.text.Page;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.sharing.ShareService;
import dev.cairn.domain.sharing.ShareService.ShareRequest;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.store.jobs.Job;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/shares")
public class ShareResource {
    private final ApiRequest call;
    private final ShareService shareService;

    ShareResource(ApiRequest call, ShareService shareService) {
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
    @Idempotent
    public Job startShare(@NotNull @Valid ShareRequest request) {
        return shareService.start(call.caller(), request);
    }

    @DELETE
    @Path("/{id}")
    @Operation(summary = "Stop a share; with withdraw=true its copies are deleted too")
    @Idempotent
    public ShareService.Stopped stopShare(
            String id,
            @RestQuery @Pattern(regexp = "true|false", message = "must be true or false.") @Nullable String withdraw) {
        return shareService.stop(call.caller(), FieldChecks.id("share", id), "true".equals(withdraw));
    }
}
