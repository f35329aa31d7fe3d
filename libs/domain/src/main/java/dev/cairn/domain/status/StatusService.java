package dev.cairn.domain.status;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.TokenKind;
import dev.cairn.core.identity.Visibility;
import dev.cairn.domain.distillation.LlmSwitchService;
import dev.cairn.domain.erasure.ForgetRequestService;
import dev.cairn.domain.review.ReviewGate;
import dev.cairn.search.index.IndexCoverage;
import dev.cairn.search.index.IndexStatusReader;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reports what the caller's spaces hold, what work is waiting, and which parts of the server are degraded. */
@Singleton
public class StatusService {
    private final SpaceCountRepository counts;
    private final IndexStatusReader index;
    private final ReviewGate reviews;
    private final LlmSwitchService llm;
    private final ForgetRequestService forgetRequests;
    private final ServerNotices server;

    StatusService(
            SpaceCountRepository counts,
            IndexStatusReader index,
            ReviewGate reviews,
            LlmSwitchService llm,
            ForgetRequestService forgetRequests,
            ServerNotices server) {
        this.server = server;
        this.counts = counts;
        this.index = index;
        this.reviews = reviews;
        this.llm = llm;
        this.forgetRequests = forgetRequests;
    }

    /**
     * The status report. Each of the {@code notices} tells a person what is degraded or waiting, and what to do about
     * it.
     */
    public record StatusReport(
            String user,
            TokenKind tokenKind,
            List<String> spaces,
            SpaceCounts counts,
            SpaceCountRepository.Backlog jobs,
            IndexCoverage index,
            LlmSwitchService.LlmOverview llm,
            long pendingReviewCount,
            String pgvector,
            List<String> notices) {}

    public StatusReport of(Caller caller, @Nullable String space) {
        Visibility visibility = caller.visibility(space);
        SpaceCountRepository.Backlog jobs = counts.backlog(caller, visibility);
        IndexCoverage coverage = index.of(visibility);
        LlmSwitchService.LlmOverview standing = llm.overview(caller, visibility);
        return new StatusReport(
                caller.userName(),
                caller.kind(),
                visibility.spaces().stream().map(Space::name).toList(),
                counts.counts(visibility),
                jobs,
                coverage,
                standing,
                reviews.pending(visibility, null),
                counts.pgvectorVersion(),
                notices(caller, jobs, coverage, standing, forgetRequests.waiting(visibility)));
    }

    private List<String> notices(
            Caller caller,
            SpaceCountRepository.Backlog jobs,
            IndexCoverage index,
            LlmSwitchService.LlmOverview llm,
            int forgetRequests) {
        List<String> notices = new ArrayList<>(server.of(caller.admin(), jobs, index));
        notices.addAll(llm.notices());
        if (index.problem() != null) {
            notices.add(index.problem());
        } else if (index.model() != null && !index.relevanceFloor()) {
            notices.add(
                    "The embedding model has no known relevance floor, so an unrelated question may still get hits.");
        }
        if (jobs.failed() > 0) {
            notices.add((jobs.failed() == 1 ? "1 job has" : jobs.failed() + " jobs have")
                    + " failed. GET /api/v1/jobs?status=failed says why.");
        }
        if (forgetRequests > 0) {
            notices.add(
                    (forgetRequests == 1 ? "1 request to forget waits" : forgetRequests + " requests to forget wait")
                            + " for a person; see `cairn forget --pending`.");
        }
        return notices;
    }
}
