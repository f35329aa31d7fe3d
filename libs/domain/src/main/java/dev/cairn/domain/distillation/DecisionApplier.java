package dev.cairn.domain.distillation;

import dev.cairn.core.compare.Difference;
import dev.cairn.core.compare.Differences;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Completeness;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Origin;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.distillation.ReconcileDecision.Action;
import dev.cairn.domain.memories.MemoryAdmissionService;
import dev.cairn.domain.memories.MemoryWriter;
import dev.cairn.domain.memories.ReviewQueue;
import dev.cairn.domain.memories.WriteResult;
import dev.cairn.domain.memories.WriteResult.Outcome;
import dev.cairn.search.index.Embedding;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Carries out the LLM's decision on whether a {@link Draft} (a memory about to be written) is new, or repeats, replaces
 * or ends a stored memory. If the decision looks unsafe, the draft goes to review. Needs the scope's lock.
 */
@Singleton
class DecisionApplier {
    private static final ReviewReason UNDECIDED =
            ReviewReason.of("conflict", "It may contradict a stored memory, and the LLM could not tell which holds.");
    private static final ReviewReason UNJUDGED =
            ReviewReason.of("unjudged", "It resembles a stored memory, and the LLM gave no usable ruling on the two.");
    private static final ReviewReason BAD_TARGET =
            ReviewReason.of("bad_target", "The LLM would have changed a memory that is not among its neighbours.");
    private static final ReviewReason NO_RESTATEMENT = ReviewReason.of(
            "conflict", "The LLM took it for a restatement, but a figure, a negation or a word that matters differs.");
    private static final ReviewReason PERSON =
            ReviewReason.of("person_decided", "It would change a memory that a person decided on.");
    private static final ReviewReason WEAKER = ReviewReason.of(
            "weaker_evidence", "It would replace a memory that rests on better evidence, or says far more.");
    private static final ReviewReason OLDER = ReviewReason.of(
            "older_conversation", "It contradicts a memory that was stated again after this conversation.");
    private static final ReviewReason MISMATCH = ReviewReason.of(
            "mismatch", "A figure, a negation or a word that matters differs from the words that it rests on.");

    private final MemoryAdmissionService admission;
    private final MemoryWriter memoryWriter;
    private final ReviewQueue queue;
    private final StatementTimeResolver timeline;

    DecisionApplier(
            MemoryAdmissionService admission,
            MemoryWriter memoryWriter,
            ReviewQueue queue,
            StatementTimeResolver timeline) {
        this.admission = admission;
        this.memoryWriter = memoryWriter;
        this.queue = queue;
        this.timeline = timeline;
    }

    /**
     * A draft that passed the admission gate. {@code named} has the key that the model suggested, and {@code draft()}
     * has none. The memory is stored without the key, and gets it afterwards if no other memory has it.
     */
    record AdmittedDraft(ScopeRef scopeRef, Draft named, Optional<Embedding> embedding) {
        Draft draft() {
            return named.withKey(null);
        }
    }

    ReconcileReport byRule(AdmittedDraft entry) {
        return stored(entry, admission.reconcile(entry.scopeRef(), entry.draft(), entry.embedding()));
    }

    /**
     * Writes the draft by the fixed rules for duplicates, for use when the LLM's reply was unusable. If that adds a
     * memory with no review item, it is flagged so that a person compares it with {@code nearest}.
     */
    ReconcileReport byRuleAndFlag(AdmittedDraft entry, Memory nearest) {
        WriteResult result = admission.reconcile(entry.scopeRef(), entry.draft(), entry.embedding());
        return stored(
                entry, result.reviewId() == null ? flagged(entry, result, UNJUDGED.against(nearest.id())) : result);
    }

    /**
     * Applies the LLM's decision. {@code neighbours} are the similar memories, read under the lock; there is at least
     * one.
     */
    ReconcileReport apply(AdmittedDraft entry, ReconcileDecision decision, List<Memory> neighbours) {
        if (decision.action() == Action.ADD) {
            return add(entry);
        }
        Optional<Memory> target = decision.among(neighbours);
        if (decision.action() == Action.CONFLICT || target.isEmpty()) {
            ReviewReason doubt = decision.action() == Action.CONFLICT ? UNDECIDED : BAD_TARGET;
            return hold(entry, doubt.against(target.orElse(neighbours.get(0)).id()));
        }
        return decision.action() == Action.NOOP
                ? confirm(entry, target.get())
                : replaceOrEnd(entry, decision, target.get());
    }

    private ReconcileReport add(AdmittedDraft entry) {
        Memory added = memoryWriter.add(entry.scopeRef(), entry.draft(), entry.embedding(), MemoryStatus.ACTIVE);
        return stored(entry, WriteResult.of(Outcome.ADDED, added));
    }

    private ReconcileReport confirm(AdmittedDraft entry, Memory target) {
        String content = entry.draft().claim().content();
        String stored = target.content();
        if (!NumberExtractor.in(stored).containsAll(NumberExtractor.besidesDates(content))
                || Differences.between(content, stored).contains(Difference.POLARITY)
                || ClaimAccuracyCheck.alters(content, stored)) {
            return hold(entry, NO_RESTATEMENT.against(target.id()));
        }
        memoryWriter.reconfirm(target, target.current(), entry.draft());
        return ReconcileReport.reconciled(WriteResult.of(Outcome.UNCHANGED, target));
    }

    private ReconcileReport replaceOrEnd(AdmittedDraft entry, ReconcileDecision decision, Memory target) {
        Draft draft = entry.draft();
        Instant heldSince = target.current().validFrom();
        boolean older = timeline.isOlder(draft, target);
        Optional<ReviewReason> doubt = older && !draft.validFrom().isBefore(heldSince)
                ? Optional.of(OLDER)
                : reasonNotToReplace(draft, target);
        if (doubt.isPresent()) {
            return hold(entry, doubt.get().replacing(target.id()));
        }
        // A later statement with an earlier start ("we moved last month") takes the target's start date, so that it
        // becomes the current version. A draft about a period that has ended keeps its own date.
        if (!older && draft.validFrom().isBefore(heldSince) && !draft.stated().contains(Draft.Field.VALID_FROM)) {
            draft = draft.from(heldSince);
        }
        if (decision.action() == Action.UPDATE) {
            return stored(entry, admission.update(target, draft, entry.embedding()));
        }
        if (draft.validFrom().isBefore(heldSince)) {
            return ReconcileReport.dropped("superseded_since");
        }
        memoryWriter.retire(target, draft.validFrom(), draft.actor());
        ReconcileReport ended = ReconcileReport.counted("delete", List.of(target.id()), List.of());
        AdmittedDraft successor =
                new AdmittedDraft(entry.scopeRef(), entry.named().from(draft.validFrom()), entry.embedding());
        return decision.addNew() ? ended.plus(add(successor)) : ended;
    }

    private Optional<ReviewReason> reasonNotToReplace(Draft draft, Memory target) {
        if (target.decidedByPerson() || memoryWriter.isPublication(target)) {
            return Optional.of(PERSON);
        }
        return mayReplace(draft.claim(), draft.completeness(), target) ? Optional.empty() : Optional.of(WEAKER);
    }

    /**
     * Returns whether the LLM may replace the target with the claim. The claim must match its evidence, only a user's
     * statement may replace a user's, and the LLM must have seen the target's whole text.
     */
    static boolean mayReplace(Claim claim, @Nullable Completeness completeness, Memory target) {
        return completeness != Completeness.MISMATCH
                && (claim.origin() == Origin.USER || target.claim().origin() != Origin.USER)
                && MemoryRelationJudge.seesAllOf(target.content());
    }

    private ReconcileReport hold(AdmittedDraft entry, ReviewReason doubt) {
        return stored(entry, admission.hold(entry.scopeRef(), entry.draft(), entry.embedding(), doubt));
    }

    private ReconcileReport stored(AdmittedDraft entry, WriteResult result) {
        admission.suggestKey(result, entry.named().key());
        boolean mismatch = entry.named().completeness() == Completeness.MISMATCH;
        return ReconcileReport.reconciled(mismatch ? flagged(entry, result, MISMATCH) : result);
    }

    private WriteResult flagged(AdmittedDraft entry, WriteResult result, ReviewReason doubt) {
        if (result.outcome() != Outcome.ADDED || result.memoryId() == null) {
            return result;
        }
        return result.flagged(queue.flag(memoryWriter.read(entry.scopeRef(), result.memoryId()), doubt));
    }
}
