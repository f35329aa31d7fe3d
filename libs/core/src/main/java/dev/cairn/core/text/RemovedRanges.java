package dev.cairn.core.text;

import dev.cairn.core.archive.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What goes from one text: stretches in order, none touching another. It knows where the rest ends up. */
public record RemovedRanges(List<TextRange> all) {
    public static final String PLACEHOLDER = "[erased]";

    /** Stands for each character that is hidden but not erased. */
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

    /** The text with a placeholder for each stretch. */
    public String applyTo(String text) {
        return replace(text, cut -> PLACEHOLDER);
    }

    /** The text with each stretch struck out, and every other character in its old place. */
    public String strikeOut(String text, char filler) {
        return replace(text, cut -> String.valueOf(filler).repeat(cut.end() - cut.start()));
    }

    /** The part of these cuts that lies inside a span. */
    public RemovedRanges within(Span span) {
        return new RemovedRanges(all.stream()
                .map(cut -> new TextRange(Math.max(cut.start(), span.start()), Math.min(cut.end(), span.end())))
                .toList());
    }

    /** Where a span stands once the cuts are made, with any placeholder that it touches. Empty if all of it goes. */
    public Optional<Span> moved(Span span) {
        if (all.stream().anyMatch(cut -> cut.start() <= span.start() && span.end() <= cut.end())) {
            return Optional.empty();
        }
        return Optional.of(new Span(span.turnId(), moved(span.start(), false), moved(span.end(), true)));
    }

    /** Where a position stands once the cuts are made. One inside a cut goes to the placeholder's start or end. */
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
