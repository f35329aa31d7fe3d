package dev.cairn.core.text;

import dev.cairn.core.archive.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The ranges to remove from one text, sorted and merged. It applies the removal, and maps positions in the old text to
 * positions in the new one.
 */
public record RemovedRanges(List<TextRange> all) {
    public static final String PLACEHOLDER = "[erased]";

    /** The filler for {@link #strikeOut}, for text that must not be shown although it is still stored. */
    public static final char STRUCK_OUT = '█';

    public static final RemovedRanges NONE = new RemovedRanges(List.of());

    public RemovedRanges {
        all = merged(all);
    }

    public static RemovedRanges of(Collection<Span> spans) {
        return new RemovedRanges(spans.stream()
                .map(span -> new TextRange(span.start(), span.end()))
                .toList());
    }

    public boolean isEmpty() {
        return all.isEmpty();
    }

    public RemovedRanges and(RemovedRanges more) {
        return new RemovedRanges(Stream.concat(all.stream(), more.all.stream()).toList());
    }

    /** Replaces each range with {@link #PLACEHOLDER}. */
    public String applyTo(String text) {
        return replace(text, range -> PLACEHOLDER);
    }

    /** Overwrites each range with the filler, so that all other characters keep their positions. */
    public String strikeOut(String text, char filler) {
        return replace(text, range -> String.valueOf(filler).repeat(range.end() - range.start()));
    }

    /** Returns the parts of these ranges that lie inside a span. */
    public RemovedRanges within(Span span) {
        return new RemovedRanges(all.stream()
                .map(range -> new TextRange(Math.max(range.start(), span.start()), Math.min(range.end(), span.end())))
                .toList());
    }

    /**
     * Returns where a span lies after {@link #applyTo}, widened to include any placeholder that it overlaps. The result
     * is empty if the whole span was removed.
     */
    public Optional<Span> moved(Span span) {
        if (all.stream().anyMatch(range -> range.start() <= span.start() && span.end() <= range.end())) {
            return Optional.empty();
        }
        return Optional.of(new Span(span.turnId(), moved(span.start(), false), moved(span.end(), true)));
    }

    /** Maps a position to the new text. A position inside a removed range moves to the placeholder's start or end. */
    public int moved(int position, boolean toEnd) {
        int shift = 0;
        for (TextRange range : all) {
            if (position <= range.start()) {
                break;
            }
            if (position < range.end()) {
                return range.start() + shift + (toEnd ? PLACEHOLDER.length() : 0);
            }
            shift += PLACEHOLDER.length() - (range.end() - range.start());
        }
        return position + shift;
    }

    private String replace(String text, Function<TextRange, String> replacement) {
        StringBuilder result = new StringBuilder(text.length());
        int copied = 0;
        for (TextRange range : within(new Span(0, 0, text.length())).all) {
            result.append(text, copied, range.start()).append(replacement.apply(range));
            copied = range.end();
        }
        return result.append(text, copied, text.length()).toString();
    }

    private static List<TextRange> merged(List<TextRange> ranges) {
        List<TextRange> merged = new ArrayList<>();
        ranges.stream()
                .filter(range -> range.end() > range.start())
                .sorted(Comparator.comparingInt(TextRange::start))
                .forEach(range -> {
                    int last = merged.size() - 1;
                    if (last >= 0 && range.start() <= merged.get(last).end()) {
                        TextRange before = merged.get(last);
                        merged.set(last, new TextRange(before.start(), Math.max(before.end(), range.end())));
                    } else {
                        merged.add(range);
                    }
                });
        return List.copyOf(merged);
    }
}
