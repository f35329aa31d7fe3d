package dev.cairn.gateway.search;

import dev.cairn.gateway.http.RestCall;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/search")
public class SearchResource {
    private final RestCall call;
    private final Searches searches;

    SearchResource(RestCall call, Searches searches) {
        this.call = call;
        this.searches = searches;
    }

    @POST
    @Operation(summary = "Find memories and what was said")
    public Searches.SearchReply search(Searches.@Nullable SearchRequest body) {
        Searches.SearchRequest request = RestCall.body(body);
        return searches.answer(call.caller(), call.space(request.space()), request);
    }
}
