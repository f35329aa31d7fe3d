package dev.cairn.gateway.agentmemory;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Evidence;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.review.Review;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.requests.Arg;
import dev.cairn.domain.review.ReviewGate;
import dev.cairn.domain.review.ReviewService;
import dev.cairn.domain.review.ReviewView;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * MCP tools for the review queue. They follow agent-memory, another memory server, which identifies a review item by a
 * {@code file}. Here that field holds the item's id.
 */
@Singleton
class ReviewTools implements ToolProvider {
    /** Pages are small because items cost the agent tokens. The count and the cursor tell it that there are more. */
    private static final String PAGE_SIZE = "25";

    private final ReviewService reviewService;
    private final ReviewGate gate;

    ReviewTools(ReviewService reviewService, ReviewGate gate) {
        this.reviewService = reviewService;
        this.gate = gate;
    }

    record Which(
            @Arg("One scope; all by default.") @Nullable String scope,

            @Arg("next_cursor of the page before.") @Nullable
            String cursor) {}

    record Entry(
            String id,
            long memoryId,
            String content,
            @Nullable String detail,
            String scope,
            String memoryType,
            Confidence confidence,
            List<Evidence> evidence) {}

    record Item(
            String file,
            String code,
            String reason,
            Instant queuedAt,
            Entry entry,
            @Nullable String conflictsWith,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String rawRecord,

            boolean unreadable) {}

    record Listed(
            long pendingReviewCount,
            List<Item> items,
            @Nullable String nextCursor) {}

    record Answer(
            @Arg("The item's file, from memory_review_list.")
            String queueFile,

            @Arg("approve, modify, discard, or supersede to replace the memory that it conflicts with.")
            String action,

            @Arg("The corrected text, for modify.") @Nullable
            String newContent) {}

    record Answered(
            Review.Status action,
            String id,
            long memoryId,
            String file,
            @Nullable Boolean alreadyApplied) {}

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.reading(
                        "memory_review_list",
                        "The memories that wait for a decision, oldest first, each with the reason and its quoted words.",
                        Which.class,
                        this::list),
                Tool.writing(
                        "memory_review_resolve",
                        "Record the user's decision on a review item.",
                        Answer.class,
                        this::resolve));
    }

    private Listed list(Caller caller, Which which) {
        Scope scope = Scope.parseFilter(which.scope());
        Page<ReviewView> page = reviewService.list(
                caller,
                caller.visibility(),
                scope,
                Review.Status.PENDING,
                PageRequest.parse(which.cursor(), PAGE_SIZE));
        return new Listed(
                gate.pending(caller.visibility(), scope),
                page.items().stream().map(ReviewTools::item).toList(),
                page.nextCursor());
    }

    private static Item item(ReviewView view) {
        Entry entry = new Entry(
                view.key(),
                view.memoryId(),
                view.content(),
                view.detail(),
                view.scope(),
                Kind.parse("kind", view.kind()).memoryType(),
                Confidence.nearest(view.confidence()),
                view.evidence());
        String other = view.related() == null ? null : view.related().claim().content();
        return new Item(
                Long.toString(view.id()), view.code(), view.reason(), view.createdAt(), entry, other, null, false);
    }

    private Answered resolve(Caller caller, Answer answer) {
        Review before = reviewService.find(caller, answer.queueFile());
        ReviewView after = reviewService.show(
                caller,
                reviewService.resolve(caller, before, ReviewService.action(answer.action()), answer.newContent()));
        return new Answered(
                after.status(),
                after.key(),
                after.memoryId(),
                Long.toString(after.id()),
                before.status() == after.status() ? true : null);
    }
}
