package dev.cairn.gateway.console.review;

import dev.cairn.core.memory.Memory;
import dev.cairn.core.review.Review;
import dev.cairn.core.review.ReviewAction;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.Form;
import dev.cairn.gateway.console.frame.Reply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import dev.cairn.gateway.console.frame.Visit;
import dev.cairn.gateway.reviews.BatchReview;
import dev.cairn.gateway.reviews.ReviewDesk;
import dev.cairn.gateway.reviews.ReviewView;
import dev.cairn.store.review.GuidanceRepository;
import dev.cairn.store.space.Shelves;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The review queue, answered item by item or in batches. */
@Singleton
class ReviewPage implements ConsolePage {
    private final ReviewDesk desk;
    private final BatchReview batches;
    private final GuidanceRepository guidance;
    private final Questions questions;
    private final Shelves shelves;

    ReviewPage(
            ReviewDesk desk, BatchReview batches, GuidanceRepository guidance, Questions questions, Shelves shelves) {
        this.desk = desk;
        this.batches = batches;
        this.guidance = guidance;
        this.questions = questions;
        this.shelves = shelves;
    }

    record Queue(
            Questions.Count count,
            Review.Status status,
            List<Review.Status> statuses,
            List<Scope> scopes,
            Page<ReviewView> page,
            Map<Long, Memory> replaced) {}

    record Batching(
            Questions.Count count,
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
    public long waiting(Visit visit) {
        return visit.canWrite() ? questions.count(visit).all() : 0;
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

    private Reply queue(Visit visit) {
        Review.Status status =
                Objects.requireNonNullElse(visit.form().choice("status", Review.Status.class), Review.Status.PENDING);
        Scope scope = Scope.parseFilter(visit.form().text("scope"));
        Page<ReviewView> page = desk.list(visit.caller(), visit.visibility(), scope, status, visit.page());
        return Reply.page(
                "review/queue",
                new Queue(
                        questions.count(visit),
                        status,
                        List.of(Review.Status.values()),
                        shelves.scopes(visit.visibility()),
                        page,
                        desk.replaced(visit.visibility(), page.items())));
    }

    private Reply resolve(Visit visit) {
        ReviewAction action = ReviewDesk.action(visit.form().text("answer"));
        Review resolved = desk.resolve(
                visit.caller(),
                desk.find(visit.caller(), visit.form().required("id")),
                action,
                action == ReviewAction.MODIFY ? visit.form().required("content") : null,
                visit.form().number("version"));
        return visit.back().saying("review_was_" + resolved.status().label());
    }

    private Reply preview(Visit visit) {
        List<BatchReview.Group> groups = batches.groups(visit.caller(), visit.visibility(), null);
        return Reply.page(
                "review/batch",
                new Batching(
                        questions.count(visit),
                        groups,
                        shelves.scopes(visit.visibility()),
                        groups.stream()
                                .map(BatchReview.Group::code)
                                .distinct()
                                .sorted()
                                .toList(),
                        visit.form().has("answer") ? run(visit, null) : null,
                        guidance.of(visit.visibility())));
    }

    private Reply answerAll(Visit visit) {
        BatchReview.Batch batch = run(visit, visit.form().required("preview"));
        return Reply.redirect("/review/batch")
                .saying("review_batch_done", batch.items().size());
    }

    private Reply dropGuidance(Visit visit) {
        batches.dropGuidance(visit.caller(), visit.spaceName(), visit.id("guidance"));
        return Reply.redirect("/review/batch").saying("review_guidance_removed");
    }

    private BatchReview.Batch run(Visit visit, @Nullable String previewToken) {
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
