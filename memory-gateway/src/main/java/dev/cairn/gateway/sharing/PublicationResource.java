package dev.cairn.gateway.sharing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.text.Page;
import dev.cairn.gateway.http.RestCall;
import dev.cairn.store.sharing.Publications;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jspecify.annotations.Nullable;

@Blocking
@Path("/api/v1/publications")
public class PublicationResource {
    public record Rewording(
            @Nullable String title, @Nullable String summary) {}

    private final RestCall call;
    private final Publishing publishing;
    private final Publications publications;
    private final PublicationViews views;

    PublicationResource(RestCall call, Publishing publishing, Publications publications, PublicationViews views) {
        this.call = call;
        this.publishing = publishing;
        this.publications = publications;
        this.views = views;
    }

    @GET
    @Operation(summary = "The publications in public and in your team spaces, newest first")
    public Page<PublicationViews.PublicationView> listPublications() {
        return publications
                .list(call.caller().searching(call.space(null)), call.page())
                .map(page -> views.of(call.caller(), page));
    }

    @POST
    @ResponseStatus(201)
    @Operation(summary = "Publish a memory or a verified experience, in your own words")
    @APIResponseSchema(value = Publishing.Published.class, responseCode = "201")
    public JsonNode publish(Publishing.@Nullable PublishRequest body) {
        Publishing.PublishRequest request = RestCall.body(body);
        return call.once(request, () -> publishing.publish(call.caller(), request));
    }

    @PUT
    @Path("/{id}")
    @Operation(summary = "Reword a publication")
    @APIResponseSchema(Publishing.Published.class)
    public JsonNode updatePublication(String id, @Nullable Rewording body) {
        Rewording request = RestCall.body(body);
        return call.once(request, () -> publishing.update(call.caller(), id, request.title(), request.summary()));
    }

    @DELETE
    @Path("/{id}")
    @Operation(summary = "Remove a publication with all its versions")
    @APIResponseSchema(Publishing.Unpublished.class)
    public JsonNode unpublish(String id) {
        return call.once(null, () -> publishing.unpublish(call.caller(), id));
    }
}
