package dev.cairn.gateway.api.context;

import dev.cairn.domain.context.SearchService;
import dev.cairn.gateway.http.RestCall;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;

@Path("/api/v1/search")
public class SearchResource {
    private final RestCall call;
    private final SearchService searchService;

    SearchResource(RestCall call, SearchService searchService) {
        this.call = call;
        this.searchService = searchService;
    }

    @POST
    @Operation(summary = "Find memories and what was said")
    public SearchService.SearchReply search(@NotNull @Valid SearchService.SearchRequest request) {
        return searchService.answer(call.caller(), call.space(request.space()), request);
    }
}
