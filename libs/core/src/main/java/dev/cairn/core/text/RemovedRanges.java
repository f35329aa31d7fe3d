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

    /** This character replaces each character that is hidden but not erased. */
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
        return replace(text, cut -> PLACEHOLDER);
    }

    /** Overwrites each range with the filler, so that all other characters keep their positions. */
    public String strikeOut(String text, char filler) {
        return replace(text, cut -> String.valueOf(filler).repeat(cut.end() - cut.start()));
    }

    /** Returns the parts of these ranges that lie inside a span. */
    public RemovedRanges within(Span span) {
        return new RemovedRanges(all.stream()
                .map(cut -> new TextRange(Math.max(cut.start(), span.start()), Math.min(cut.end(), span.end())))
                .toList());
    }

    /** Maps a span to the new text, including any placeholder that it overlaps. It is empty if all of it is removed. */
    public Optional<Span> moved(Span span) {
        if (all.stream().anyMatch(cut -> cut.start() <= span.start() && span.end() <= cut.end())) {
            return Optional.empty();
        }
        return Optional.of(new Span(span.turnId(), moved(span.start(), false), moved(span.end(), true)));
    }

    /** Maps a position to the new text. A position inside a removed range moves to the placeholder's start or end. */
    public int moved(int position, boolean toEnd) {
        int shift = 0;
        for (TextRange cut : all) {
            if (position <= cut.start()) {
                break;
            }
            if (position < cut.end()) {
                return cut.start() + shift + (toEnd ? PLACEHOLDER.length() : 0);
            }
            shift += PLACEHOLDER.length() - (cut.end() - cut.start());
        }
        return position + shift;
    }

    private String replace(String text, Function<TextRange, String> replacement) {
        StringBuilder result = new StringBuilder(text.length());
        int copied = 0;
        for (TextRange cut : within(new Span(0, 0, text.length())).all) {
            result.append(text, copied, cut.start()).append(replacement.apply(cut));
            copied = cut.end();
        }
        return result.append(text, copied, text.length()).toString();
    }

    private static List<TextRange> merged(List<TextRange> cuts) {
        List<TextRange> merged = new ArrayList<>();
        cuts.stream()
                .filter(cut -> cut.end() > cut.start())
                .sorted(Comparator.comparingInt(TextRange::start))
                .forEach(cut -> {
                    int last = merged.size() - 1;
                    if (last >= 0 && cut.start() <= merged.get(last).end()) {
                        TextRange before = merged.get(last);
                        merged.set(last, new TextRange(before.start(), Math.max(before.end(), cut.end())));
                    } else {
                        merged.add(cut);
                    }
                });
        return List.copyOf(merged);
    }
}
