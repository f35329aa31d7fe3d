package dev.cairn.gateway.console.jobs;

import dev.cairn.core.text.Page;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobCounts;
import dev.cairn.store.jobs.JobRepository;
import dev.cairn.store.jobs.JobStatus;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The visitor's background work in the space, as it stands now. */
@Singleton
class JobsPage implements ConsolePage {
    private final JobRepository jobs;
    private final JobCounts counts;
    private final JobService jobService;

    JobsPage(JobRepository jobs, JobCounts counts, JobService jobService) {
        this.jobs = jobs;
        this.counts = counts;
        this.jobService = jobService;
    }

    record Listing(
            List<JobCounts.AtStage> stages,
            List<JobStatus> statuses,
            @Nullable JobStatus status,
            Page<Job> page,
            Map<UUID, List<String>> outcomes) {}

    @Override
    public Section section() {
        return Section.JOBS;
    }

    @Override
    public List<Route> routes() {
        return List.of(Route.get("/jobs", this::list), Route.post("/jobs/:id/retry", this::retry));
    }

    private PageReply list(PageCall visit) {
        JobStatus status = visit.form().choice("status", JobStatus.class);
        Page<Job> page = jobs.list(visit.caller(), visit.visibility(), status, visit.page());
        return PageReply.page(
                "jobs/list",
                new Listing(
                        counts.byStage(visit.caller(), visit.visibility()),
                        List.of(JobStatus.values()),
                        status,
                        page,
                        page.items().stream().collect(Collectors.toMap(Job::id, JobsPage::outcome))));
    }

    private PageReply retry(PageCall visit) {
        jobService.retry(visit.caller(), visit.form().required("id"));
        return visit.back().saying("jobs_retried");
    }

    private static List<String> outcome(Job job) {
        return Stream.ofNullable(job.result())
                .flatMap(
                        result -> Stream.of("outcome", "distillation", "reason").map(result::path))
                .filter(field -> field.isTextual())
                .map(field -> field.asText())
                .toList();
    }
}
