package dev.cairn.domain.memories;

import dev.cairn.core.compare.CanonicalText;
import dev.cairn.core.compare.Differences;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Version;
import dev.cairn.core.review.Review;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.memories.WriteResult.Outcome;
import dev.cairn.domain.screening.GateDecision;
import dev.cairn.domain.screening.GateVerdict;
import dev.cairn.domain.screening.ScreeningService;
import dev.cairn.search.index.Embedding;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.space.ScopeRepository;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Stores a {@link Draft} (a memory that is about to be written) without using an LLM. It applies the admission gate,
 * which checks the draft's own content, and then looks for duplicates and conflicts among existing memories. Every
 * method needs a transaction.
 */
@Singleton
public class MemoryAdmissionService {
    private final ScreeningService screeningService;
    private final ScopeRepository scopes;
    private final MemoryRepository memories;
    private final MemoryWriter memoryWriter;
    private final SimilarMemoryFinder similarMemories;
    private final ReviewQueue queue;
    private final Event<NearMissFlagged> nearMisses;

    MemoryAdmissionService(
            ScreeningService screeningService,
            ScopeRepository scopes,
            MemoryRepository memories,
            MemoryWriter memoryWriter,
            SimilarMemoryFinder similarMemories,
            ReviewQueue queue,
            Event<NearMissFlagged> nearMisses) {
        this.screeningService = screeningService;
        this.scopes = scopes;
        this.memories = memories;
        this.memoryWriter = memoryWriter;
        this.similarMemories = similarMemories;
        this.queue = queue;
        this.nearMisses = nearMisses;
    }

    public WriteResult admit(ScopeRef scopeRef, Draft draft, Optional<Embedding> embedding) {
        return screen(scopeRef, draft, embedding).orElseGet(() -> reconcile(scopeRef, draft, embedding));
    }

    /**
     * Applies the admission gate, and locks the scope unless the gate rejects the draft outright. Returns empty if the
     * write may go on. Otherwise returns its final result, such as rejected or held for review. Only a person may write
     * a text that a person has discarded in review.
     */
    public Optional<WriteResult> screen(ScopeRef scopeRef, Draft draft, Optional<Embedding> embedding) {
        GateVerdict verdict = screeningService.judge(scopeRef, draft.claim(), draft.confidence());
        if (verdict.decision() == GateDecision.REJECT && !draft.forceReview()) {
            return Optional.of(WriteResult.rejected(verdict.code(), verdict.reason()));
        }
        scopes.lock(scopeRef);
        Optional<Review> earlier = queue.findPendingOrDiscarded(scopeRef, draft);
        if (!draft.actor().person() && earlier.isPresent() && earlier.get().status() == Review.Status.DISCARDED) {
            return earlier.map(WriteResult::held);
        }
        return switch (verdict.decision()) {
            case ADMIT -> Optional.empty();
            case REJECT ->
                Optional.of(hold(scopeRef, draft, embedding, ReviewReason.refusal(verdict.code(), verdict.reason())));
            case REVIEW ->
                confirmIfRepeated(
                                scopeRef,
                                draft,
                                withSameKey(scopeRef, draft)
                                        .map(List::of)
                                        .orElseGet(() -> withSameText(scopeRef, draft)))
                        .or(() -> Optional.of(
                                hold(scopeRef, draft, embedding, ReviewReason.of(verdict.code(), verdict.reason()))));
        };
    }

    /**
     * Stores a draft according to what the scope already has. If an active memory has the draft's key, that memory is
     * {@linkplain #update updated}. A draft without a key that repeats a memory adds no new memory. Any other draft is
     * added, and is flagged for review if it may conflict with a similar memory.
     */
    public WriteResult reconcile(ScopeRef scopeRef, Draft draft, Optional<Embedding> embedding) {
        scopes.lock(scopeRef);
        Optional<Memory> keyed = withSameKey(scopeRef, draft);
        if (keyed.isPresent()) {
            return update(keyed.get(), draft, embedding);
        }
        return confirmIfRepeated(scopeRef, draft, withSameText(scopeRef, draft))
                .orElseGet(() -> addAndFlagConflict(scopeRef, draft, embedding));
    }

    /**
     * Stores the draft as the memory's new version. A draft that only repeats the memory makes no version, and one that
     * would change another user's publication is rejected. If a person decided on the memory, a draft from anyone but a
     * person is held for review.
     */
    public WriteResult update(Memory memory, Draft draft, Optional<Embedding> embedding) {
        return confirmIfRepeated(memory.scopeRef(), draft, List.of(memory)).orElseGet(() -> {
            if (!memoryWriter.mayChange(memory, draft.actor())) {
                return WriteResult.rejected(
                        "author_required",
                        "The key is that of a publication, which only its author or an admin can change.");
            }
            if (memory.decidedByPerson() && !draft.actor().person()) {
                ReviewReason doubt =
                        ReviewReason.of("person_decided", "It would change a memory that a person decided on.");
                return hold(
                        memory.scopeRef(),
                        draft.withClaim(draft.over(memory.claim())),
                        embedding,
                        doubt.replacing(memory.id()));
            }
            return WriteResult.of(Outcome.UPDATED, memoryWriter.revise(memory, draft, embedding));
        });
    }

    /** Stores the draft as a candidate that waits for review. */
    public WriteResult hold(ScopeRef scopeRef, Draft draft, Optional<Embedding> embedding, ReviewReason doubt) {
        Draft complete = withSameKey(scopeRef, draft)
                .map(memory -> draft.withClaim(draft.over(memory.claim())))
                .orElse(draft);
        return WriteResult.held(queue.hold(scopeRef, complete, embedding, doubt));
    }

    /** If the write made a memory, gives it the key that a model suggested, unless another memory has that key. */
    public void suggestKey(WriteResult result, @Nullable String suggestedKey) {
        boolean made = result.outcome() == Outcome.ADDED || result.outcome() == Outcome.QUEUED_FOR_REVIEW;
        if (made && suggestedKey != null && result.memoryId() != null) {
            memories.suggestKey(result.memoryId(), suggestedKey);
        }
    }

    /**
     * Checks a newly approved memory for a conflict with similar memories. This check was skipped while the memory was
     * pending review.
     */
    void approved(@Observes HeldMemoryApproved event) {
        flagConflict(event.memory());
    }

    void flagConflict(Memory memory) {
        similarMemories.nearMiss(memory, List.of()).ifPresent(doubt -> queue.flag(memory, doubt));
    }

    private WriteResult addAndFlagConflict(ScopeRef scopeRef, Draft draft, Optional<Embedding> embedding) {
        List<Memory> near = similarMemories.near(scopeRef, draft.claim(), embedding);
        return confirmIfRepeated(scopeRef, draft, draft.key() == null ? near : List.of())
                .orElseGet(() -> {
                    Memory added = memoryWriter.add(scopeRef, draft, embedding, MemoryStatus.ACTIVE);
                    WriteResult result = WriteResult.of(Outcome.ADDED, added);
                    return SimilarMemoryFinder.nearMiss(draft.claim(), near)
                            .map(doubt -> flag(added, doubt, draft, result))
                            .orElse(result);
                });
    }

    private WriteResult flag(Memory added, ReviewReason doubt, Draft draft, WriteResult result) {
        Review review = queue.flag(added, doubt);
        if (review.status() != Review.Status.PENDING) {
            return WriteResult.held(review);
        }
        nearMisses.fire(new NearMissFlagged(added.scopeRef(), review, draft.actor()));
        return result.flagged(review);
    }

    private Optional<Memory> withSameKey(ScopeRef scopeRef, Draft draft) {
        return draft.key() == null ? Optional.empty() : memories.activeWithKey(scopeRef, draft.key());
    }

    /**
     * Finds the memories with the draft's text. Returns none if the draft has a key, because memories with different
     * keys are never merged.
     */
    private List<Memory> withSameText(ScopeRef scopeRef, Draft draft) {
        return draft.key() == null ? similarMemories.withSameText(scopeRef, draft.claim()) : List.of();
    }

    private Optional<WriteResult> confirmIfRepeated(ScopeRef scopeRef, Draft draft, List<Memory> candidates) {
        for (Memory memory : candidates) {
            Optional<Version> version = memoryWriter
                    .versionAt(memory, draft.validFrom())
                    .or(() -> mayPrecedeFirstVersion(draft) ? Optional.empty() : nextVersion(memory, draft))
                    .filter(held -> restates(draft, held));
            if (version.isPresent() && memory.scopeRef().equals(scopeRef)) {
                memoryWriter.reconfirm(memory, version.get(), draft);
                return Optional.of(WriteResult.of(Outcome.UNCHANGED, memory));
            }
        }
        return Optional.empty();
    }

    /**
     * Returns whether the draft has a key and an explicit start date. Only such a draft may add a version that begins
     * before the memory's first version.
     */
    private static boolean mayPrecedeFirstVersion(Draft draft) {
        return draft.key() != null && draft.stated().contains(Draft.Field.VALID_FROM);
    }

    private Optional<Version> nextVersion(Memory memory, Draft draft) {
        return memoryWriter.history(memory).stream()
                .filter(version -> version.validFrom().isAfter(draft.validFrom()))
                .findFirst();
    }

    /**
     * Returns whether the draft only repeats the stored version. A draft with a key must have the same wording and
     * change no attribute, so that a deliberate rewording makes a new version.
     */
    private static boolean restates(Draft draft, Version held) {
        String said = held.claim().content();
        if (draft.key() != null) {
            return CanonicalText.keepingCase(said)
                            .equals(CanonicalText.keepingCase(draft.claim().content()))
                    && draft.withContent(said).over(held.claim()).equals(held.claim());
        }
        boolean lapsed = held.claim().expiresAt() != null
                && !held.claim().expiresAt().isAfter(draft.validFrom())
                && !held.claim().expiresAt().equals(draft.claim().expiresAt());
        return !lapsed
                && !draft.hasOtherFilterValuesThan(held.claim())
                && Differences.between(said, draft.claim().content()).isEmpty();
    }
}
