package dev.cairn.domain.erasure;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.erasure.PhraseMatcher;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.text.RemovedRanges;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The turns and memories that an erasure would change, as they are now.
 *
 * @param turns the ids of the turns that are rewritten
 * @param spans how many stretches go from them
 * @param firstSpans the first of those
 * @param rewrites reads those turns a page at a time, since they may not fit in memory together
 * @param sessionTurns the turns that the sessions still hold
 * @param named the wordings of the memories that were named
 * @param echoes the wordings of all the memories that go, or have gone, and the {@link CopiedSentences} of what goes
 * @param inCopies what to look for wherever else words are kept
 */
record ErasurePlan(
        Set<MemoryId> memories,
        List<Long> turns,
        int spans,
        List<ErasureMatch> firstSpans,
        Rewrites rewrites,
        List<Session> sessions,
        List<Long> sessionTurns,
        List<String> named,
        List<String> echoes,
        PhraseMatcher inCopies) {

    /** Passes each page of rewrites to the visitor. */
    interface Rewrites {
        void forEachPage(Consumer<List<Rewrite>> visitor);
    }

    /** A turn, the parts to cut from it, and the speaker's name to store afterwards. */
    record Rewrite(Turn turn, RemovedRanges cuts, @Nullable String speaker) {
        boolean changes() {
            return !cuts.isEmpty() || !Objects.equals(speaker, turn.speaker());
        }

        Turn after() {
            return turn.withText(cuts.applyTo(turn.text()), speaker);
        }

        List<Span> spans() {
            return cuts.all().stream()
                    .map(cut -> new Span(turn.id(), cut.start(), cut.end()))
                    .toList();
        }
    }

    boolean isEmpty() {
        return memories.isEmpty() && turns.isEmpty() && sessionTurns.isEmpty();
    }

    List<MemoryId> memoriesInOrder() {
        return memories.stream()
                .sorted(Comparator.comparingLong(MemoryId::value))
                .toList();
    }

    /** The first matches. Memories take at most half of the limit if there are also matches in turns. */
    List<ErasureMatch> matches(int limit) {
        return Stream.concat(
                        memoriesInOrder().stream()
                                .limit(limit - Math.min(limit / 2, firstSpans.size()))
                                .map(ErasureMatch.OfMemory::new),
                        firstSpans.stream())
                .limit(limit)
                .toList();
    }
}
