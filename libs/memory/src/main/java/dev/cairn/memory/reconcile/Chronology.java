package dev.cairn.memory.reconcile;

import dev.cairn.core.archive.Span;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.scope.Shelf;
import dev.cairn.memory.ledger.MemoryLedger;
import dev.cairn.store.archive.Archive;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/** Which of two claims was said last. That decides which one stands, whatever dates a model gave them. */
@Singleton
class Chronology {
    /** Many turns of an import carry one time; then the one that was accepted later counts as later. */
    private static final Comparator<Moment> ORDER =
            Comparator.comparing(Moment::at).thenComparingLong(Moment::turnId);

    private final Archive archive;
    private final MemoryLedger ledger;

    Chronology(Archive archive, MemoryLedger ledger) {
        this.archive = archive;
        this.ledger = ledger;
    }

    private record Moment(Instant at, long turnId) {}

    Instant said(Shelf shelf, Draft draft) {
        return latest(shelf, draft.evidence(), draft.validFrom()).at();
    }

    /** Whether the memory's current value was stated, or stated again, after the draft was. */
    boolean isOlder(Draft draft, Memory memory) {
        Shelf shelf = memory.shelf();
        return ORDER.compare(
                        latest(shelf, draft.evidence(), draft.validFrom()),
                        latest(
                                shelf,
                                ledger.spans(shelf, memory.current()),
                                memory.current().validFrom()))
                < 0;
    }

    private Moment latest(Shelf shelf, List<Span> evidence, Instant otherwise) {
        return archive
                .turns(
                        Visibility.ofSpace(shelf.spaceId()),
                        evidence.stream().map(Span::turnId).toList())
                .values()
                .stream()
                .map(turn -> new Moment(turn.at(), turn.id()))
                .max(ORDER)
                .orElse(new Moment(otherwise, 0));
    }
}
