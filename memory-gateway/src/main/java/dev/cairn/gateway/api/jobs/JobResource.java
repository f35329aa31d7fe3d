package dev.cairn.gateway.api.jobs;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Page;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.domain.jobs.JobView;
import dev.cairn.domain.jobs.JobWaiter;
import dev.cairn.domain.memories.RelatedMemoryService;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobStatus;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Blocking
@Path("/api/v1/jobs")
public class JobResource {
    private final ApiRequest call;
    private final JobService jobService;

    private final JobWaiter waiter;
    private final RelatedMemoryService related;

    JobResource(ApiRequest call, JobService jobService, JobWaiter waiter, RelatedMemoryService related) {
        this.related = related;
        this.call = call;
        this.jobService = jobService;

        this.waiter = waiter;
    }

    @GET
    @Operation(summary = "List your jobs, newest first")
    public Page<JobView> listJobs(@RestQuery @Nullable String status) {
        JobStatus wanted =
                status == null || status.isBlank() ? null : Labelled.parse(JobStatus.class, "status", status);
        return jobService
                .list(call.caller(), call.visibility(), wanted, call.page())
                .map(page -> page.stream().map(JobView::of).toList());
    }

    @GET
    @Path("/{id}")
    @Operation(summary = "Read a job, waiting up to ?wait= seconds for its end")
    public Uni<JobView> readJob(String id) {
        Caller caller = call.caller();
        return waiter.await(caller, jobService.find(caller, id), call.waitTime())
                .map(job -> related.view(caller, job));
    }

    @DELETE
    @Path("/{id}")
    @Operation(summary = "Give up a failed job, and delete its input (person)")
    public void dismissJob(String id) {
        jobService.dismiss(call.caller(), id);
    }

    @POST
    @Path("/{id}/retry")
    @Operation(summary = "Run a failed job again")
    @Idempotent
    public Job retryJob(String id) {
        return jobService.retry(call.caller(), id);
    }
}
