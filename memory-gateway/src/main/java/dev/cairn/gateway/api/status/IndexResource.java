package dev.cairn.gateway.api.status;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.domain.status.ContextStatusService;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.gateway.http.RestCall;
import dev.cairn.search.index.IndexConsistencyCheck;
import dev.cairn.search.index.IndexCoverage;
import dev.cairn.search.index.IndexStatus;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.Stage;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/index")
public class IndexResource {
    /** A rebuild runs after the same user's new writes, because someone is waiting for those. */
    private static final int REBUILD_PRIORITY = 10;

    public record RebuildRequest(@Nullable String space) {}

    record Rebuild(long spaceId) {}

    private final RestCall call;
    private final IndexStatus status;
    private final ContextStatusService health;
    private final IndexConsistencyCheck consistency;
    private final JobService jobs;

    IndexResource(
            RestCall call,
            IndexStatus status,
            ContextStatusService health,
            IndexConsistencyCheck consistency,
            JobService jobs) {
        this.call = call;
        this.status = status;
        this.health = health;
        this.consistency = consistency;
        this.jobs = jobs;
    }

    @GET
    @Operation(summary = "How far vectors cover the index, which is the progress of a change of model")
    public IndexCoverage readIndexCoverage() {
        return status.of(call.visibility());
    }

    @GET
    @Path("/health")
    @Operation(summary = "Memories by status, and whether their vectors are up to date")
    public ContextStatusService.ContextStatus readIndexHealth() {
        return health.of(call.visibility());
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
        Caller caller = call.caller();
        Space space = caller.administered(call.space(request == null ? null : request.space()));
        NewJob work = new NewJob(
                "reindex", Stage.REINDEXING, "reindex:" + space.id(), REBUILD_PRIORITY, new Rebuild(space.id()));
        return jobs.enqueue(caller, space, work);
    }
}
