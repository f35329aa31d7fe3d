package dev.cairn.gateway.api.context;

import dev.cairn.domain.context.ReminderService;
import dev.cairn.domain.context.SearchService;
import dev.cairn.domain.context.SurfaceRequest;
import dev.cairn.gateway.http.ApiRequest;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;

@Path("/api/v1")
public class SearchResource {
    private final ApiRequest call;
    private final SearchService searchService;
    private final ReminderService surfacingService;

    SearchResource(ApiRequest call, SearchService searchService, ReminderService surfacingService) {
        this.call = call;
        this.searchService = searchService;
        this.surfacingService = surfacingService;
    }

    @POST
    @Path("/search")
    @Operation(summary = "Find memories and what was said")
    public SearchService.SearchReply search(@NotNull @Valid SearchService.SearchRequest request) {
        return searchService.answer(call.caller(), call.space(request.space()), request);
    }

    @POST
    @Path("/surface")
    @Operation(summary = "The memories that a message is about to go against, if any")
    public ReminderService.Surfaced surface(@NotNull @Valid SurfaceRequest request) {
        return surfacingService.surface(call.caller(), call.space(request.space()), request);
    }
}
