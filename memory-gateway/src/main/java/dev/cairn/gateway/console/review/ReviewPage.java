package dev.cairn.gateway.console.review;

import dev.cairn.core.memory.Memory;
import dev.cairn.core.review.Review;
import dev.cairn.core.review.ReviewAction;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.domain.memories.GuidanceRepository;
import dev.cairn.domain.review.BatchReview;
import dev.cairn.domain.review.ReviewService;
import dev.cairn.domain.review.ReviewView;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.Form;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The review queue, answered item by item or in batches. */
@Singleton
class ReviewPage implements ConsolePage {
    private final ReviewService reviewService;
    private final BatchReview batches;
    private final GuidanceRepository guidance;
    private final WaitingCounts waitingCounts;
    private final ScopeRepository scopeRepository;

    ReviewPage(
            ReviewService reviewService,
            BatchReview batches,
            GuidanceRepository guidance,
            WaitingCounts waitingCounts,
            ScopeRepository scopeRepository) {
        this.reviewService = reviewService;
        this.batches = batches;
        this.guidance = guidance;
        this.waitingCounts = waitingCounts;
        this.scopeRepository = scopeRepository;
    }

    record Queue(
            WaitingCounts.Count count,
            Review.Status status,
            List<Review.Status> statuses,
            List<Scope> scopes,
            Page<ReviewView> page,
            Map<Long, Memory> replaced) {}

    record Batching(
            WaitingCounts.Count count,
            List<BatchReview.Group> groups,
            List<Scope> scopes,
            List<String> codes,
            BatchReview.@Nullable Batch batch,
            List<GuidanceRepository.Saved> guidance) {}

    @Override
    public Section section() {
        return Section.REVIEW;
    }

    @Override
    public long waiting(PageCall visit) {
        return visit.canWrite() ? waitingCounts.count(visit).all() : 0;
    }

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get("/review", this::queue),
                Route.post("/review/:id/resolution", this::resolve),
                Route.get("/review/batch", this::preview),
                Route.post("/review/batch", this::answerAll),
                Route.post("/review/guidance/:id/removal", this::dropGuidance));
    }

    private PageReply queue(PageCall visit) {
        Review.Status status =
                Objects.requireNonNullElse(visit.form().choice("status", Review.Status.class), Review.Status.PENDING);
        Scope scope = Scope.parseFilter(visit.form().text("scope"));
        Page<ReviewView> page = reviewService.list(visit.caller(), visit.visibility(), scope, status, visit.page());
        return PageReply.page(
                "review/queue",
                new Queue(
                        waitingCounts.count(visit),
                        status,
                        List.of(Review.Status.values()),
                        scopeRepository.scopes(visit.visibility()),
                        page,
                        reviewService.replaced(visit.visibility(), page.items())));
    }

    private PageReply resolve(PageCall visit) {
        ReviewAction action = ReviewService.action(visit.form().text("answer"));
        Review resolved = reviewService.resolve(
                visit.caller(),
                reviewService.find(visit.caller(), visit.form().required("id")),
                action,
                action == ReviewAction.MODIFY ? visit.form().required("content") : null,
                visit.form().number("version"));
        return visit.back().saying("review_was_" + resolved.status().label());
    }

    private PageReply preview(PageCall visit) {
        List<BatchReview.Group> groups = batches.groups(visit.caller(), visit.visibility(), null);
        return PageReply.page(
                "review/batch",
                new Batching(
                        waitingCounts.count(visit),
                        groups,
                        scopeRepository.scopes(visit.visibility()),
                        groups.stream()
                                .map(BatchReview.Group::code)
                                .distinct()
                                .sorted()
                                .toList(),
                        visit.form().has("answer") ? run(visit, null) : null,
                        guidance.of(visit.visibility())));
    }

    private PageReply answerAll(PageCall visit) {
        BatchReview.Batch batch = run(visit, visit.form().required("preview"));
        return PageReply.redirect("/review/batch")
                .saying("review_batch_done", batch.items().size());
    }

    private PageReply dropGuidance(PageCall visit) {
        batches.dropGuidance(visit.caller(), visit.spaceName(), visit.id("guidance"));
        return PageReply.redirect("/review/batch").saying("review_guidance_removed");
    }

    private BatchReview.Batch run(PageCall visit, @Nullable String previewToken) {
        Form form = visit.form();
        return batches.run(
                visit.caller(),
                visit.spaceName(),
                new BatchReview.BatchRequest(
                        null,
                        form.text("answer"),
                        form.text("scope"),
                        form.text("code"),
                        form.text("session"),
                        form.text("phrase"),
                        new ArrayList<>(form.list("exceptions")),
                        previewToken,
                        previewToken != null && form.has("keep")));
    }
}
