package dev.cairn.gateway.api.status;

import dev.cairn.domain.status.IndexService;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.search.index.IndexConsistencyCheck;
import dev.cairn.search.index.IndexCoverage;
import dev.cairn.search.index.IndexStatusReader;
import dev.cairn.store.jobs.Job;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/index")
public class IndexResource {
    public record RebuildRequest(@Nullable String space) {}

    private final ApiRequest call;
    private final IndexStatusReader status;
    private final IndexService index;
    private final IndexConsistencyCheck consistency;

    IndexResource(ApiRequest call, IndexStatusReader status, IndexService index, IndexConsistencyCheck consistency) {
        this.call = call;
        this.status = status;
        this.index = index;
        this.consistency = consistency;
    }

    @GET
    @Operation(summary = "How far vectors cover the index, which is the progress of a change of model")
    public IndexCoverage readIndexCoverage() {
        return status.of(call.visibility());
    }

    @GET
    @Path("/health")
    @Operation(summary = "Memories by status, and whether their vectors are up to date")
    public IndexService.ContextStatus readIndexHealth() {
        return index.contextStatus(call.visibility());
    }

    @GET
    @Path("/consistency")
    @Operation(summary = "Compare the index with the stored memories and turns")
    public IndexConsistencyCheck.Report checkConsistency() {
        return consistency.of(call.visibility());
    }

    @POST
    @Path("/rebuilds")
    @Operation(summary = "Make a space's index again, while search goes on")
    @Idempotent
    public Job rebuildIndex(@Nullable RebuildRequest request) {
        return index.rebuild(call.caller(), call.space(request == null ? null : request.space()));
    }
}
