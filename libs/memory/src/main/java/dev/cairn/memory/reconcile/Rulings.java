package dev.cairn.memory.reconcile;

import dev.cairn.core.gate.Difference;
import dev.cairn.core.gate.Differences;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Completeness;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Origin;
import dev.cairn.core.review.Doubt;
import dev.cairn.core.scope.Shelf;
import dev.cairn.core.text.Numbers;
import dev.cairn.memory.distil.Fidelity;
import dev.cairn.memory.intake.Intake;
import dev.cairn.memory.intake.WriteResult;
import dev.cairn.memory.intake.WriteResult.Outcome;
import dev.cairn.memory.ledger.MemoryLedger;
import dev.cairn.memory.reconcile.Ruling.Action;
import dev.cairn.memory.review.ReviewQueue;
import dev.cairn.search.index.Embedding;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Carries out a ruling if code agrees with it, and otherwise holds the draft for review. Needs the shelf's lock. */
@Singleton
class Rulings {
    private static final Doubt UNDECIDED =
            Doubt.of("conflict", "It may contradict a stored memory, and the LLM could not tell which holds.");
    private static final Doubt UNJUDGED =
            Doubt.of("unjudged", "It resembles a stored memory, and the LLM gave no usable ruling on the two.");
    private static final Doubt BAD_TARGET =
            Doubt.of("bad_target", "The LLM would have changed a memory that is not among its neighbours.");
    private static final Doubt NO_RESTATEMENT = Doubt.of(
            "conflict", "The LLM took it for a restatement, but a figure, a negation or a word that matters differs.");
    private static final Doubt PERSON =
            Doubt.of("person_decided", "It would change a memory that a person decided on.");
    private static final Doubt WEAKER =
            Doubt.of("weaker_evidence", "It would replace a memory that rests on better evidence, or says far more.");
    private static final Doubt OLDER =
            Doubt.of("older_conversation", "It contradicts a memory that was stated again after this conversation.");
    private static final Doubt MISMATCH = Doubt.of(
            "mismatch", "A figure, a negation or a word that matters differs from the words that it rests on.");

    private final Intake intake;
    private final MemoryLedger ledger;
    private final ReviewQueue queue;
    private final Chronology chronology;

    Rulings(Intake intake, MemoryLedger ledger, ReviewQueue queue, Chronology chronology) {
        this.intake = intake;
        this.ledger = ledger;
        this.queue = queue;
        this.chronology = chronology;
    }

    /** A draft that the gate admitted. Its key is only a name to use if that is free, so the write goes without. */
    record Entry(Shelf shelf, Draft named, Optional<Embedding> embedding) {
        Draft draft() {
            return named.withKey(null);
        }
    }

    Report byRule(Entry entry) {
        return stored(entry, intake.reconcile(entry.shelf(), entry.draft(), entry.embedding()));
    }

    /** As by rule, so that a bad reply loses nothing; but a person is told that nobody compared the two. */
    Report unjudged(Entry entry, Memory nearest) {
        WriteResult result = intake.reconcile(entry.shelf(), entry.draft(), entry.embedding());
        return stored(
                entry, result.reviewId() == null ? flagged(entry, result, UNJUDGED.against(nearest.id())) : result);
    }

    /** {@code neighbours} are those that the LLM was shown, as they stand under the lock; there is at least one. */
    Report apply(Entry entry, Ruling ruling, List<Memory> neighbours) {
        if (ruling.action() == Action.ADD) {
            return add(entry);
        }
        Optional<Memory> target = ruling.among(neighbours);
        if (ruling.action() == Action.CONFLICT || target.isEmpty()) {
            Doubt doubt = ruling.action() == Action.CONFLICT ? UNDECIDED : BAD_TARGET;
            return hold(entry, doubt.against(target.orElse(neighbours.get(0)).id()));
        }
        return ruling.action() == Action.NOOP ? confirm(entry, target.get()) : displace(entry, ruling, target.get());
    }

    private Report add(Entry entry) {
        Memory added = ledger.add(entry.shelf(), entry.draft(), entry.embedding(), MemoryStatus.ACTIVE);
        return stored(entry, WriteResult.of(Outcome.ADDED, added));
    }

    private Report confirm(Entry entry, Memory target) {
        String content = entry.draft().claim().content();
        String stored = target.claim().content();
        if (!Numbers.in(stored).containsAll(Numbers.besidesDates(content))
                || Differences.between(content, stored).contains(Difference.POLARITY)
                || Fidelity.alters(content, stored)) {
            return hold(entry, NO_RESTATEMENT.against(target.id()));
        }
        ledger.reconfirm(target, target.current(), entry.draft());
        return Report.reconciled(WriteResult.of(Outcome.UNCHANGED, target));
    }

    private Report displace(Entry entry, Ruling ruling, Memory target) {
        Draft draft = entry.draft();
        Instant heldSince = target.current().validFrom();
        boolean older = chronology.isOlder(draft, target);
        Optional<Doubt> doubt =
                older && !draft.validFrom().isBefore(heldSince) ? Optional.of(OLDER) : doubt(draft, target);
        if (doubt.isPresent()) {
            return hold(entry, doubt.get().replacing(target.id()));
        }
        // "We moved last month", said today, overrules what was said last week; left at its date it would be history.
        if (!older && draft.validFrom().isBefore(heldSince) && !draft.stated().contains(Draft.Field.VALID_FROM)) {
            draft = draft.from(heldSince);
        }
        if (ruling.action() == Action.UPDATE) {
            return stored(entry, intake.update(target, draft, entry.embedding()));
        }
        if (draft.validFrom().isBefore(heldSince)) {
            return Report.dropped("superseded_since");
        }
        ledger.retire(target, draft.validFrom(), draft.actor());
        Report ended = Report.counted("delete", List.of(target.id()), List.of());
        Entry successor = new Entry(entry.shelf(), entry.named().from(draft.validFrom()), entry.embedding());
        return ruling.addNew() ? ended.plus(add(successor)) : ended;
    }

    private Optional<Doubt> doubt(Draft draft, Memory target) {
        if (target.decidedByPerson() || ledger.isPublication(target)) {
            return Optional.of(PERSON);
        }
        return mayReplace(draft.claim(), draft.completeness(), target) ? Optional.empty() : Optional.of(WEAKER);
    }

    /** Only the user's word replaces the user's, and never over a memory that the LLM saw only the start of. */
    static boolean mayReplace(Claim claim, @Nullable Completeness completeness, Memory target) {
        return completeness != Completeness.MISMATCH
                && (claim.origin() == Origin.USER || target.claim().origin() != Origin.USER)
                && Judge.seesAllOf(target.claim().content());
    }

    private Report hold(Entry entry, Doubt doubt) {
        return stored(entry, intake.hold(entry.shelf(), entry.draft(), entry.embedding(), doubt));
    }

    private Report stored(Entry entry, WriteResult result) {
        intake.name(result, entry.named().key());
        boolean mismatch = entry.named().completeness() == Completeness.MISMATCH;
        return Report.reconciled(mismatch ? flagged(entry, result, MISMATCH) : result);
    }

    private WriteResult flagged(Entry entry, WriteResult result, Doubt doubt) {
        if (result.outcome() != Outcome.ADDED || result.memoryId() == null) {
            return result;
        }
        return result.flagged(queue.flag(ledger.read(entry.shelf(), result.memoryId()), doubt));
    }
}
