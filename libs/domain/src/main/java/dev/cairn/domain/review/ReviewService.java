package dev.cairn.domain.review;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.review.Review;
import dev.cairn.core.review.ReviewAction;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.memories.GuidanceRepository;
import dev.cairn.domain.memories.MemoryView;
import dev.cairn.domain.memories.MemoryViewService;
import dev.cairn.domain.memories.ReviewRepository;
import dev.cairn.domain.memories.ReviewResolver;
import dev.cairn.domain.memories.SavedGuidance;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists a caller's review items and applies the caller's answers. */
@Singleton
public class ReviewService {
    private final ReviewRepository reviews;
    private final MemoryRepository memories;
    private final MemoryViewService views;
    private final ReviewResolver reviewResolver;
    private final Redactor redactor;
    private final GuidanceRepository guidance;

    ReviewService(
            ReviewRepository reviews,
            MemoryRepository memories,
            MemoryViewService views,
            ReviewResolver reviewResolver,
            Redactor redactor,
            GuidanceRepository guidance) {
        this.guidance = guidance;
        this.reviews = reviews;
        this.memories = memories;
        this.views = views;
        this.reviewResolver = reviewResolver;
        this.redactor = redactor.keepingEmails();
    }

    public static ReviewAction action(@Nullable String text) {
        return Labelled.parse(ReviewAction.class, "action", FieldChecks.required("action", text));
    }

    public Page<ReviewView> list(
            Caller caller, Visibility visibility, @Nullable Scope scope, Review.Status status, PageRequest page) {
        return reviews.list(visibility, scope, status, page).map(items -> show(caller, items));
    }

    public Review find(Caller caller, String id) {
        return reviews.find(caller.visibility(), FieldChecks.id("review", id.strip()))
                .orElseThrow(() -> FieldChecks.notFound("review"));
    }

    @Transactional
    public Review resolve(Caller caller, Review review, ReviewAction action, @Nullable String newContent) {
        return resolve(caller, review, action, newContent, null);
    }

    @Transactional
    public Review resolve(
            Caller caller,
            Review review,
            ReviewAction action,
            @Nullable String newContent,
            @Nullable Integer expectedVersion) {
        caller.writable(review.spaceId());
        return reviewResolver.resolve(
                review,
                action,
                newContent == null ? null : redactor.redact(newContent.strip()),
                expectedVersion,
                Actor.of(caller));
    }

    /** Lists review items together with their possible answers, and the effect of each. */
    public Page<ReviewQuestion> questions(
            Caller caller, Visibility visibility, @Nullable Scope scope, Review.Status status, PageRequest page) {
        return reviews.list(visibility, scope, status, page).map(items -> {
            List<ReviewView> shown = show(caller, items);
            Map<MemoryId, Memory> asked = memories.find(
                    visibility, items.stream().map(Review::memoryId).toList());
            List<ReviewQuestion> questions = new ArrayList<>();
            for (int i = 0; i < items.size(); i++) {
                Review item = items.get(i);
                Memory memory = asked.get(item.memoryId());
                if (memory != null) {
                    List<Memory> ended =
                            status == Review.Status.PENDING ? reviewResolver.endedByApproval(item, memory) : List.of();
                    questions.add(ReviewQuestion.of(shown.get(i), memory, views.of(caller, ended)));
                }
            }
            return questions;
        });
    }

    public ReviewView show(Caller caller, Review review) {
        return show(caller, List.of(review)).get(0);
    }

    private List<ReviewView> show(Caller caller, List<Review> items) {
        List<MemoryId> ids = items.stream()
                .flatMap(item -> Stream.concat(
                        Stream.of(subject(item)), Stream.ofNullable(item.doubt().related())))
                .toList();
        Map<MemoryId, MemoryView> byId = views
                .of(caller, memories.find(caller.visibility(), ids).values())
                .stream()
                .collect(Collectors.toMap(view -> new MemoryId(view.id()), view -> view));
        return items.stream()
                .map(item -> view(
                        caller,
                        item,
                        Objects.requireNonNull(byId.get(subject(item))),
                        byId.get(item.doubt().related())))
                .toList();
    }

    private static MemoryId subject(Review item) {
        return Objects.requireNonNullElse(item.resultId(), item.memoryId());
    }

    private static ReviewView view(Caller caller, Review item, MemoryView memory, @Nullable MemoryView related) {
        boolean withheld = item.doubt().refused() && item.resultId() == null && !caller.isPerson();
        return new ReviewView(
                item.id(),
                item.status(),
                item.doubt().code(),
                item.doubt().reason(),
                item.doubt().refused(),
                memory.space(),
                memory.scope(),
                memory.id(),
                memory.key(),
                memory.version(),
                withheld ? MemoryViewService.WITHHELD : memory.claim().content(),
                withheld ? null : memory.claim().detail(),
                memory.claim().kind().label(),
                memory.confidence(),
                withheld ? List.of() : memory.evidence(),
                related,
                item.createdAt(),
                item.resolvedAt());
    }

    /** Returns the first pending review item about the memory, or throws if it has none. */
    public Review pendingOn(Memory memory) {
        return reviews.pendingOn(memory).stream()
                .findFirst()
                .orElseThrow(() -> CairnException.conflict(
                        "not_a_candidate", "This memory is " + memory.status().label() + " and waits for no review."));
    }

    /** Maps those of the given review items that are still pending to their memories. */
    public Map<Review, Memory> pending(Caller caller, List<Long> ids) {
        Map<Review, Memory> waiting = new LinkedHashMap<>();
        ids.stream()
                .flatMap(id -> reviews.find(caller.visibility(), id).stream())
                .filter(review -> review.status() == Review.Status.PENDING)
                .forEach(review -> memories.find(caller.visibility(), review.memoryId())
                        .ifPresent(memory -> waiting.put(review, memory)));
        return waiting;
    }

    public List<SavedGuidance> guidance(Visibility visibility) {
        return guidance.of(visibility);
    }
}
