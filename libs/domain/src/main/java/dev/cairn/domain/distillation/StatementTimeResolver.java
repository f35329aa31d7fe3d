package dev.cairn.domain.distillation;

import dev.cairn.core.archive.Span;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.Version;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.memories.MemoryWriter;
import dev.cairn.store.archive.TurnRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/**
 * Works out when a proposed memory (a {@link Draft}) or a stored one was said, from the turns that it cites. This lets
 * the later statement win, whatever dates a model gave them.
 */
@Singleton
class StatementTimeResolver {
    /** Orders by time, and then by turn id, since many turns of an import have the same time. */
    private static final Comparator<Moment> ORDER =
            Comparator.comparing(Moment::at).thenComparingLong(Moment::turnId);

    private final TurnRepository archive;
    private final MemoryWriter memoryWriter;

    StatementTimeResolver(TurnRepository archive, MemoryWriter memoryWriter) {
        this.archive = archive;
        this.memoryWriter = memoryWriter;
    }

    private record Moment(Instant at, long turnId) {}

    Instant said(ScopeRef scopeRef, Draft draft) {
        return latest(scopeRef, draft.evidence(), draft.validFrom()).at();
    }

    /** Returns whether the draft was said before the memory's current text was last stated. */
    boolean isOlder(Draft draft, Memory memory) {
        ScopeRef scopeRef = memory.scopeRef();
        Version current = memory.current();
        Moment drafted = latest(scopeRef, draft.evidence(), draft.validFrom());
        Moment stored = latest(scopeRef, memoryWriter.spans(scopeRef, current), current.validFrom());
        return ORDER.compare(drafted, stored) < 0;
    }

    private Moment latest(ScopeRef scopeRef, List<Span> evidence, Instant otherwise) {
        return archive
                .turns(
                        Visibility.ofSpace(scopeRef.spaceId()),
                        evidence.stream().map(Span::turnId).toList())
                .values()
                .stream()
                .map(turn -> new Moment(turn.at(), turn.id()))
                .max(ORDER)
                .orElse(new Moment(otherwise, 0));
    }
}
