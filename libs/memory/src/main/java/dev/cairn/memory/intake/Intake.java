package dev.cairn.memory.intake;

import dev.cairn.core.gate.Decision;
import dev.cairn.core.gate.Differences;
import dev.cairn.core.gate.Verdict;
import dev.cairn.core.gate.compare.Canonical;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Version;
import dev.cairn.core.review.Doubt;
import dev.cairn.core.review.Review;
import dev.cairn.core.scope.Shelf;
import dev.cairn.memory.admission.Admission;
import dev.cairn.memory.intake.WriteResult.Outcome;
import dev.cairn.memory.ledger.MemoryLedger;
import dev.cairn.memory.review.ReviewQueue;
import dev.cairn.search.index.Embedding;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.space.Shelves;
import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The way in without an LLM: the gate, then reconciling by rule. Every method needs a transaction. */
@Singleton
public class Intake {
    private final Admission admission;
    private final Shelves shelves;
    private final MemoryRepository memories;
    private final MemoryLedger ledger;
    private final Lookalikes lookalikes;
    private final ReviewQueue queue;
    private final Event<NearMissFlagged> nearMisses;

    Intake(
            Admission admission,
            Shelves shelves,
            MemoryRepository memories,
            MemoryLedger ledger,
            Lookalikes lookalikes,
            ReviewQueue queue,
            Event<NearMissFlagged> nearMisses) {
        this.admission = admission;
        this.shelves = shelves;
        this.memories = memories;
        this.ledger = ledger;
        this.lookalikes = lookalikes;
        this.queue = queue;
        this.nearMisses = nearMisses;
    }

    public WriteResult admit(Shelf shelf, Draft draft, Optional<Embedding> embedding) {
        return screen(shelf, draft, embedding).orElseGet(() -> reconcile(shelf, draft, embedding));
    }

    /** Takes the shelf's lock and applies the gate. Empty if the draft may go on; else it was rejected or held. */
    public Optional<WriteResult> screen(Shelf shelf, Draft draft, Optional<Embedding> embedding) {
        Verdict verdict = admission.judge(shelf, draft.claim(), draft.confidence());
        if (verdict.decision() == Decision.REJECT && !draft.forceReview()) {
            return Optional.of(WriteResult.rejected(verdict.code(), verdict.reason()));
        }
        shelves.lock(shelf);
        Optional<Review> earlier = queue.earlier(shelf, draft);
        if (!draft.actor().person() && earlier.isPresent() && earlier.get().status() == Review.Status.DISCARDED) {
            return earlier.map(WriteResult::held);
        }
        return switch (verdict.decision()) {
            case ADMIT -> Optional.empty();
            case REJECT -> Optional.of(hold(shelf, draft, embedding, Doubt.refusal(verdict.code(), verdict.reason())));
            case REVIEW ->
                restated(shelf, draft, keyed(shelf, draft).map(List::of).orElseGet(() -> twins(shelf, draft)))
                        .or(() ->
                                Optional.of(hold(shelf, draft, embedding, Doubt.of(verdict.code(), verdict.reason()))));
        };
    }

    /** The same key makes a new version, a restatement changes nothing, and a near miss is stored and flagged. */
    public WriteResult reconcile(Shelf shelf, Draft draft, Optional<Embedding> embedding) {
        shelves.lock(shelf);
        Optional<Memory> keyed = keyed(shelf, draft);
        if (keyed.isPresent()) {
            return update(keyed.get(), draft, embedding);
        }
        return restated(shelf, draft, twins(shelf, draft))
                .orElseGet(() -> addBesideNeighbours(shelf, draft, embedding));
    }

    /** Makes the draft a version of the memory, unless it restates it or would override a person's decision. */
    public WriteResult update(Memory memory, Draft given, Optional<Embedding> embedding) {
        Draft draft = keepingDetail(given, memory);
        return restated(memory.shelf(), draft, List.of(memory)).orElseGet(() -> {
            if (!ledger.mayChange(memory, draft.actor())) {
                return WriteResult.rejected(
                        "author_required",
                        "The key is that of a publication, which only its author or an admin can change.");
            }
            if (memory.decidedByPerson() && !draft.actor().person()) {
                Doubt doubt = Doubt.of("person_decided", "It would change a memory that a person decided on.");
                return hold(
                        memory.shelf(),
                        draft.withClaim(draft.over(memory.claim())),
                        embedding,
                        doubt.replacing(memory.id()));
            }
            return WriteResult.of(Outcome.UPDATED, ledger.revise(memory, draft, embedding));
        });
    }

    /** Stores the draft as a candidate that waits for review. */
    public WriteResult hold(Shelf shelf, Draft draft, Optional<Embedding> embedding, Doubt doubt) {
        Draft complete = keyed(shelf, draft)
                .map(memory -> draft.withClaim(keepingDetail(draft, memory).over(memory.claim())))
                .orElse(draft);
        return WriteResult.held(queue.hold(shelf, complete, embedding, doubt));
    }

    /** The draft with the memory's detail, unless its writer gave one or cleared it. */
    public static Draft keepingDetail(Draft draft, Memory memory) {
        Claim claim = draft.claim();
        if (claim.detail() != null || draft.stated().contains(Draft.Field.DETAIL)) {
            return draft;
        }
        return draft.withClaim(new Claim(
                claim.content(),
                memory.claim().detail(),
                claim.kind(),
                claim.tier(),
                claim.importance(),
                claim.tags(),
                claim.cues(),
                claim.origin(),
                claim.expiresAt()));
    }

    /** If the write made a memory, gives it the key that a model suggested, unless another memory has that key. */
    public void name(WriteResult result, @Nullable String suggestedKey) {
        boolean made = result.outcome() == Outcome.ADDED || result.outcome() == Outcome.QUEUED_FOR_REVIEW;
        if (made && suggestedKey != null && result.memoryId() != null) {
            memories.suggestKey(result.memoryId(), suggestedKey);
        }
    }

    private WriteResult addBesideNeighbours(Shelf shelf, Draft draft, Optional<Embedding> embedding) {
        List<Memory> near = lookalikes.near(shelf, draft.claim(), embedding);
        return restated(shelf, draft, draft.key() == null ? near : List.of()).orElseGet(() -> {
            Memory added = ledger.add(shelf, draft, embedding, MemoryStatus.ACTIVE);
            WriteResult result = WriteResult.of(Outcome.ADDED, added);
            return Lookalikes.nearMiss(draft.claim(), near)
                    .map(doubt -> flag(added, doubt, draft, result))
                    .orElse(result);
        });
    }

    private WriteResult flag(Memory added, Doubt doubt, Draft draft, WriteResult result) {
        Review review = queue.flag(added, doubt);
        if (review.status() != Review.Status.PENDING) {
            return WriteResult.held(review);
        }
        nearMisses.fire(new NearMissFlagged(added.shelf(), review, draft.actor()));
        return result.flagged(review);
    }

    private Optional<Memory> keyed(Shelf shelf, Draft draft) {
        return draft.key() == null ? Optional.empty() : memories.activeWithKey(shelf, draft.key());
    }

    /** Writes under different given keys are never joined, so a keyed draft has no twins. */
    private List<Memory> twins(Shelf shelf, Draft draft) {
        return draft.key() == null ? lookalikes.twins(shelf, draft.claim()) : List.of();
    }

    private Optional<WriteResult> restated(Shelf shelf, Draft draft, List<Memory> candidates) {
        for (Memory memory : candidates) {
            Optional<Version> version = ledger.holdingAt(memory, draft.validFrom())
                    .or(() -> fillsInThePast(draft) ? Optional.empty() : next(memory, draft))
                    .filter(held -> restates(draft, held));
            if (version.isPresent() && memory.shelf().equals(shelf)) {
                ledger.reconfirm(memory, version.get(), draft);
                return Optional.of(WriteResult.of(Outcome.UNCHANGED, memory));
            }
        }
        return Optional.empty();
    }

    /** A keyed write dated before all versions says that the fact held earlier than was known. */
    private static boolean fillsInThePast(Draft draft) {
        return draft.key() != null && draft.stated().contains(Draft.Field.VALID_FROM);
    }

    private Optional<Version> next(Memory memory, Draft draft) {
        return ledger.history(memory).stream()
                .filter(version -> version.validFrom().isAfter(draft.validFrom()))
                .findFirst();
    }

    /** Under a key only the very same words count; a writer who rewords on purpose gets a new version. */
    private static boolean restates(Draft draft, Version held) {
        String said = held.claim().content();
        if (draft.key() != null) {
            return Canonical.keepingCase(said)
                            .equals(Canonical.keepingCase(draft.claim().content()))
                    && draft.withContent(said).over(held.claim()).equals(held.claim());
        }
        boolean lapsed = held.claim().expiresAt() != null
                && !held.claim().expiresAt().isAfter(draft.validFrom())
                && !held.claim().expiresAt().equals(draft.claim().expiresAt());
        return !lapsed && Differences.between(said, draft.claim().content()).isEmpty();
    }
}
