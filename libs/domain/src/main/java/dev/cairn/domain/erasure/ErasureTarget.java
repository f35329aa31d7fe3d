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
 * What is to be erased.
 *
 * @param phrases wherever they stand
 * @param quotes in their own turn only
 * @param sessions Cairn's numbers for whole sessions
 */
public record ErasureTarget(List<String> phrases, List<Quote> quotes, List<MemoryId> memories, List<Long> sessions) {
    public static final ErasureTarget NOTHING = new ErasureTarget(List.of(), List.of(), List.of(), List.of());

    /** Words to erase from one turn. They are kept as text and not as offsets, which another erasure could shift. */
    public record Quote(long turnId, String words) {
        /** One for each sentence of the span that still says something. */
        public static List<Quote> of(Span span, String turnText) {
            return Arrays.stream(span.of(turnText).split(Pattern.quote(RemovedRanges.PLACEHOLDER), -1))
                    .flatMap(piece -> Sentences.of(piece).stream())
                    .filter(words -> words.codePoints().anyMatch(Character::isLetterOrDigit))
                    .map(words -> new Quote(span.turnId(), words))
                    .toList();
        }

        public RemovedRanges in(String turnText) {
            List<TextRange> found = new ArrayList<>();
            // A short quote must not be found in a placeholder.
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

    public boolean holdsNothing() {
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
