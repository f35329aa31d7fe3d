package dev.cairn.gateway.console.jobs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.text.Page;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.security.Roles;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobCounts;
import dev.cairn.store.jobs.JobStatus;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Lists the user's background jobs in the space, and lets them retry or dismiss a failed one. */
@Path("/jobs")
@RolesAllowed(Roles.PERSON)
public class JobsPage extends ConsolePage {
    private final JobService jobs;

    JobsPage(JobService jobs) {
        this.jobs = jobs;
    }

    @CheckedTemplate(basePath = "jobs")
    static class Templates {
        static native TemplateInstance list(
                List<JobCounts.StageCounts> stages,
                List<JobStatus> statuses,
                @Nullable JobStatus status,
                Page<Job> page,
                Map<UUID, List<String>> outcomes,
                Map<UUID, String> written,
                List<Job> hopeless);
    }

    @GET
    public TemplateInstance list(@RestQuery("status") @Nullable JobStatus chosen) {
        Page<Job> page = jobs.list(call.caller(), call.visibility(), chosen, call.paging());
        return Templates.list(
                jobs.byStage(call.caller(), call.visibility()),
                List.of(JobStatus.values()),
                chosen,
                page,
                page.items().stream().collect(Collectors.toMap(Job::id, JobsPage::outcome)),
                page.items().stream().collect(Collectors.toMap(Job::id, JobsPage::memoryId)),
                page.items().stream().filter(JobService::isInputGone).toList());
    }

    @POST
    @Path("{id}/retry")
    public Response retry(@RestPath String id) {
        jobs.retry(call.caller(), id);
        return redirects.back("jobs_retried");
    }

    @POST
    @Path("{id}/dismissal")
    public Response dismiss(@RestPath String id) {
        jobs.dismiss(call.caller(), id);
        return redirects.back("jobs_dismissed");
    }

    private static List<String> outcome(Job job) {
        return Stream.ofNullable(job.result())
                .flatMap(
                        result -> Stream.of("outcome", "distillation", "reason").map(result::path))
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .toList();
    }

    /** Returns the id of the memory that the job wrote, or an empty string. */
    private static String memoryId(Job job) {
        return job.result() == null ? "" : job.result().path("memory_id").asText("");
    }
}
