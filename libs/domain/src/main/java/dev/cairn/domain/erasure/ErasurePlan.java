package dev.cairn.domain.erasure;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.erasure.PhraseMatcher;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.text.RemovedRanges;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The turns and memories that an erasure would change now.
 *
 * @param turns the ids of the turns to rewrite
 * @param spans how many ranges are cut from those turns
 * @param firstSpans the first few of those ranges, to show in a preview
 * @param rewrites reads those turns a page at a time, since they may not fit in memory together
 * @param sessionTurns the ids of the remaining turns of the sessions that are erased whole
 * @param targetWordings the texts of the memories that the request named
 * @param removedWordings the texts of all memories that are or will be erased, and the {@link CopiedSentences}
 * @param copiedPhrases the phrases and removed texts, to look for in tables other than turns and memories
 */
record ErasurePlan(
        Set<MemoryId> memories,
        List<Long> turns,
        int spans,
        List<ErasureMatch> firstSpans,
        Iterable<List<Rewrite>> rewrites,
        List<Session> sessions,
        List<Long> sessionTurns,
        List<String> targetWordings,
        List<String> removedWordings,
        PhraseMatcher copiedPhrases) {

    /** A turn, the parts to cut from it, and the speaker's name to store afterwards. */
    record Rewrite(Turn turn, RemovedRanges cuts, @Nullable String speaker) {
        boolean changes() {
            return !cuts.isEmpty() || !Objects.equals(speaker, turn.speaker());
        }

        Turn after() {
            return turn.withText(cuts.applyTo(turn.text()), speaker);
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

    /** Lists the first matches. Memories take at most half of the limit if there are also matches in turns. */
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
