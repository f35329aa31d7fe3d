package dev.cairn.gateway.api.sharing;

import dev.cairn.core.text.Page;
import dev.cairn.domain.sharing.PublicationService;
import dev.cairn.domain.sharing.PublicationViewService;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/publications")
public class PublicationResource {
    public record Rewording(
            @Nullable String title, @Nullable String summary) {}

    private final ApiRequest call;
    private final PublicationService publicationService;
    private final PublicationViewService views;

    PublicationResource(ApiRequest call, PublicationService publicationService, PublicationViewService views) {
        this.call = call;
        this.publicationService = publicationService;
        this.views = views;
    }

    @GET
    @Operation(summary = "The publications in public and in your team spaces, newest first")
    public Page<PublicationViewService.PublicationView> listPublications() {
        return views.list(call.caller(), call.caller().searching(call.space(null)), call.page());
    }

    @POST
    @ResponseStatus(201)
    @Operation(summary = "Publish a memory or a verified experience, in your own words")
    @Idempotent
    public PublicationService.Published publish(@NotNull @Valid PublicationService.PublishRequest request) {
        return publicationService.publish(call.caller(), request);
    }

    @PUT
    @Path("/{id}")
    @Operation(summary = "Reword a publication")
    @Idempotent
    public PublicationService.Published updatePublication(String id, @NotNull @Valid Rewording request) {
        return publicationService.update(call.caller(), id, request.title(), request.summary());
    }

    @DELETE
    @Path("/{id}")
    @Operation(summary = "Remove a publication with all its versions")
    @Idempotent
    public PublicationService.Unpublished unpublish(String id) {
        return publicationService.unpublish(call.caller(), id);
    }
}
