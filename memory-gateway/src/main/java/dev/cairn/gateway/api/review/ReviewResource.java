package dev.cairn.gateway.api.review;

import dev.cairn.core.review.Review;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Page;
import dev.cairn.domain.memories.SavedGuidance;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.review.BatchReviewService;
import dev.cairn.domain.review.ReviewGate;
import dev.cairn.domain.review.ReviewService;
import dev.cairn.domain.review.ReviewView;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/reviews")
public class ReviewResource {
    private final ApiRequest call;
    private final ReviewService reviewService;
    private final BatchReviewService batches;
    private final ReviewGate gate;

    ReviewResource(ApiRequest call, ReviewService reviewService, BatchReviewService batches, ReviewGate gate) {
        this.call = call;
        this.reviewService = reviewService;
        this.batches = batches;
        this.gate = gate;
    }

    public record Resolution(
            @Nullable String action, @Nullable String newContent) {}

    public record GateSetting(
            @Nullable String space, @NotBlank String mode) {}

    @GET
    @Operation(summary = "List review items, oldest first: the waiting ones unless a status is named")
    public Page<ReviewView> listReviews(@RestQuery @Nullable String scope, @RestQuery @Nullable String status) {
        Review.Status wanted =
                status == null ? Review.Status.PENDING : Labelled.parse(Review.Status.class, "status", status);
        return reviewService.list(call.caller(), call.visibility(), Scope.parseFilter(scope), wanted, call.page());
    }

    @GET
    @Path("/{id}")
    @Operation(summary = "Read a review item")
    public ReviewView readReview(String id) {
        return reviewService.show(call.caller(), reviewService.find(call.caller(), id));
    }

    @POST
    @Path("/{id}/resolution")
    @Operation(summary = "Approve, modify, supersede with or discard an item")
    @Idempotent
    public ReviewView resolveReview(String id, @NotNull @Valid Resolution answer) {
        Review review = reviewService.find(call.caller(), id);
        return reviewService.show(
                call.caller(),
                reviewService.resolve(
                        call.caller(), review, ReviewService.action(answer.action()), answer.newContent()));
    }

    @GET
    @Path("/groups")
    @Operation(summary = "The waiting items, grouped by scope, doubt and session")
    public Page<BatchReviewService.Group> listReviewGroups(@RestQuery @Nullable String scope) {
        return new Page<>(batches.groups(call.caller(), call.visibility(), Scope.parseFilter(scope)), null);
    }

    @POST
    @Path("/batch")
    @Operation(summary = "Preview a batch of up to 100 items; with the preview's token, answer them")
    @Idempotent
    public BatchReviewService.Batch resolveReviews(@NotNull @Valid BatchReviewService.BatchRequest request) {
        return batches.run(call.caller(), call.space(request.space()), request);
    }

    @GET
    @Path("/guidance")
    @Operation(summary = "List saved guidance")
    public Page<SavedGuidance> listGuidance() {
        return new Page<>(reviewService.guidance(call.visibility()), null);
    }

    @DELETE
    @Path("/guidance/{id}")
    @Operation(summary = "Remove saved guidance")
    public void dropGuidance(String id) {
        batches.dropGuidance(call.caller(), call.space(null), FieldChecks.id("guidance", id));
    }

    @GET
    @Path("/gate")
    @Operation(summary = "Read a space's review gate")
    public GateSetting readReviewGate() {
        return new GateSetting(
                null, gate.mode(call.caller().readable(call.space(null))).label());
    }

    @PUT
    @Path("/gate")
    @Operation(summary = "Set a space's review gate to off, ask or strict")
    public GateSetting setReviewGate(@NotNull @Valid GateSetting setting) {
        gate.set(call.caller(), call.space(setting.space()), setting.mode());
        return setting;
    }
}
