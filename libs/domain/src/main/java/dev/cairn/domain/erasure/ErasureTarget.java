package dev.cairn.domain.erasure;

import dev.cairn.core.archive.Span;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.text.RemovedRanges;
import dev.cairn.core.text.Sentences;
import dev.cairn.core.text.TextRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Lists what an erasure should remove.
 *
 * @param phrases words that are erased wherever they occur
 * @param quotes words that are erased only from one turn
 * @param sessions the archive ids of sessions that are erased whole
 */
public record ErasureTarget(List<String> phrases, List<Quote> quotes, List<MemoryId> memories, List<Long> sessions) {
    public static final ErasureTarget NOTHING = new ErasureTarget(List.of(), List.of(), List.of(), List.of());

    /** Words to erase from one turn. They are kept as text and not as offsets, which another erasure could shift. */
    public record Quote(long turnId, String words) {
        /** Makes a quote of each sentence in the span that still has letters or digits. */
        public static List<Quote> of(Span span, String turnText) {
            return Arrays.stream(span.of(turnText).split(Pattern.quote(RemovedRanges.PLACEHOLDER), -1))
                    .flatMap(piece -> Sentences.of(piece).stream())
                    .filter(words -> words.codePoints().anyMatch(Character::isLetterOrDigit))
                    .map(words -> new Quote(span.turnId(), words))
                    .toList();
        }

        public RemovedRanges in(String turnText) {
            List<TextRange> found = new ArrayList<>();
            // Blank out the placeholders left by earlier erasures, so that a short quote cannot match inside one.
            String text = turnText.replace(RemovedRanges.PLACEHOLDER, "\0".repeat(RemovedRanges.PLACEHOLDER.length()));
            for (int at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + words.length())) {
                found.add(new TextRange(at, at + words.length()));
            }
            return new RemovedRanges(found);
        }
    }

    public static ErasureTarget ofQuotes(List<Quote> quotes) {
        return new ErasureTarget(List.of(), quotes, List.of(), List.of());
    }

    public static ErasureTarget ofMemories(List<MemoryId> memories) {
        return new ErasureTarget(List.of(), List.of(), memories, List.of());
    }

    public boolean namesNothing() {
        return equals(NOTHING);
    }

    public ErasureTarget and(ErasureTarget more) {
        return new ErasureTarget(
                both(phrases, more.phrases),
                both(quotes, more.quotes),
                both(memories, more.memories),
                both(sessions, more.sessions));
    }

    private static <T> List<T> both(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }
}
