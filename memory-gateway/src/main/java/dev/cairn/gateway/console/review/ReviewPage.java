package dev.cairn.gateway.console.review;

import dev.cairn.core.review.Review;
import dev.cairn.core.review.ReviewAction;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.domain.memories.SavedGuidance;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.review.BatchReviewService;
import dev.cairn.domain.review.ReviewQuestion;
import dev.cairn.domain.review.ReviewService;
import dev.cairn.domain.status.OverviewService;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.console.WordListField;
import dev.cairn.gateway.security.Roles;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.ArrayList;
import java.util.List;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Shows the review queue, and takes answers one at a time or in batches. */
@Path("/review")
@RolesAllowed(Roles.PERSON)
public class ReviewPage extends ConsolePage {
    private final ReviewService reviews;
    private final BatchReviewService batches;
    private final OverviewService overview;

    ReviewPage(ReviewService reviews, BatchReviewService batches, OverviewService overview) {
        this.reviews = reviews;
        this.batches = batches;
        this.overview = overview;
    }

    @CheckedTemplate(basePath = "review")
    static class Templates {
        static native TemplateInstance queue(
                OverviewService.PendingDecisions count,
                Review.Status status,
                List<Review.Status> statuses,
                Page<ReviewQuestion> page);

        static native TemplateInstance batch(
                OverviewService.PendingDecisions count,
                List<BatchReviewService.Group> groups,
                List<String> codes,
                BatchReviewService.@Nullable Batch batch,
                List<SavedGuidance> guidance);
    }

    /**
     * Selects the review items to answer together, and the answer to give them. These are query parameters even for the
     * POST that applies the answer, because that form is posted to the preview's URL.
     */
    public record BatchFilter(
            @RestQuery @Nullable String answer,
            @RestQuery @Nullable String scope,
            @RestQuery @Nullable String code,
            @RestQuery @Nullable String session,
            @RestQuery @Nullable String phrase,
            @RestQuery("exceptions") @Nullable WordListField exceptions) {}

    public record Answered(
            @RestForm("answer") @NotNull ReviewAction answer,
            @RestForm @Nullable String content,
            @RestForm("version") @Nullable Integer version) {}

    public record Applied(
            @RestForm @NotBlank String preview, @RestForm boolean keep) {}

    @GET
    public TemplateInstance queue(
            @RestQuery("status") @DefaultValue("pending") Review.Status chosen, @RestQuery @Nullable String scope) {
        Page<ReviewQuestion> page =
                reviews.questions(call.caller(), call.visibility(), Scope.parseFilter(scope), chosen, call.paging());
        return Templates.queue(overview.waiting(call.visibility()), chosen, List.of(Review.Status.values()), page);
    }

    @POST
    @Path("{id}/resolution")
    public Response resolve(@RestPath String id, @Valid @BeanParam Answered form) {
        ReviewAction action = form.answer();
        Review resolved = reviews.resolve(
                call.caller(),
                reviews.find(call.caller(), id),
                action,
                action == ReviewAction.MODIFY ? FieldChecks.required("content", form.content()) : null,
                form.version());
        return redirects.back("review_was_" + resolved.status().label());
    }

    @GET
    @Path("batch")
    public TemplateInstance preview(@BeanParam BatchFilter filter) {
        List<BatchReviewService.Group> groups = batches.groups(call.caller(), call.visibility(), null);
        return Templates.batch(
                overview.waiting(call.visibility()),
                groups,
                groups.stream()
                        .map(BatchReviewService.Group::code)
                        .distinct()
                        .sorted()
                        .toList(),
                filter.answer() == null ? null : run(filter, null, false),
                reviews.guidance(call.visibility()));
    }

    @POST
    @Path("batch")
    public Response answerAll(@BeanParam BatchFilter filter, @Valid @BeanParam Applied form) {
        BatchReviewService.Batch batch = run(filter, form.preview(), form.keep());
        return redirects.to("/review/batch", "review_batch_done", batch.items().size());
    }

    @POST
    @Path("guidance/{id}/removal")
    public Response dropGuidance(@RestPath String id) {
        batches.dropGuidance(call.caller(), call.spaceName(), FieldChecks.id("guidance", id));
        return redirects.to("/review/batch", "review_guidance_removed");
    }

    private BatchReviewService.Batch run(BatchFilter filter, @Nullable String previewToken, boolean keep) {
        return batches.run(
                call.caller(),
                call.spaceName(),
                new BatchReviewService.BatchRequest(
                        null,
                        filter.answer(),
                        filter.scope(),
                        filter.code(),
                        filter.session(),
                        filter.phrase(),
                        new ArrayList<>(WordListField.of(filter.exceptions())),
                        previewToken,
                        keep));
    }
}
