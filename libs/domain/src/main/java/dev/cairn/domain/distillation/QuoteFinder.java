package dev.cairn.domain.distillation;

import dev.cairn.core.archive.Span;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds a quote in a turn. Models copy words faithfully, but not spacing, case or the form of punctuation. */
final class QuoteFinder {
    private static final Pattern ELLIPSIS = Pattern.compile("\\.{3}|…+");
    /** Matches a turn's label, which a model may copy in front of the quote. */
    private static final Pattern LABEL = Pattern.compile("^(\\[turn \\d+] *)?((user|assistant|tool)( \\(.*?\\))?: )?");

    private static final Pattern MARKS = Pattern.compile("\\p{M}");

    private QuoteFinder() {}

    /** Returns the span from the quote's first word to its last. Parts separated by an ellipsis must occur in order. */
    static Optional<Span> find(String quote, TurnExcerpt excerpt) {
        String text = excerpt.text();
        FoldedText folded = FoldedText.of(text);
        int first = -1;
        int next = 0;
        for (String piece : ELLIPSIS.split(LABEL.matcher(quote).replaceFirst(""), -1)) {
            String wanted = FoldedText.of(piece).letters;
            if (wanted.isEmpty()) {
                continue;
            }
            int at = folded.letters.indexOf(wanted, next);
            if (at < 0) {
                return Optional.empty();
            }
            first = first < 0 ? at : first;
            next = at + wanted.length();
        }
        if (first < 0) {
            return Optional.empty();
        }
        int verbatim = text.indexOf(quote);
        return Optional.of(
                verbatim >= 0
                        ? excerpt.span(verbatim, verbatim + quote.length())
                        : excerpt.span(folded.origins[first], text.offsetByCodePoints(folded.origins[next - 1], 1)));
    }

    /** The letters and digits of a text, each with the position that it came from. */
    private static final class FoldedText {
        private final String letters;
        private final int[] origins;

        private FoldedText(String letters, int[] origins) {
            this.letters = letters;
            this.origins = origins;
        }

        static FoldedText of(String text) {
            StringBuilder letters = new StringBuilder();
            int[] origins = new int[text.length()];
            for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
                int from = letters.length();
                letters.append(fold(text, at));
                if (letters.length() > origins.length) {
                    origins = Arrays.copyOf(origins, letters.length() * 2);
                }
                Arrays.fill(origins, from, letters.length(), at);
            }
            return new FoldedText(letters.toString(), origins);
        }

        private static String fold(String text, int at) {
            int character = text.codePointAt(at);
            if (Character.isLetterOrDigit(character)) {
                if (character < 0x80) {
                    return Character.toString(Character.toLowerCase(character));
                }
                return MARKS.matcher(Normalizer.normalize(Character.toString(character), Normalizer.Form.NFKD))
                        .replaceAll("")
                        .toLowerCase(Locale.ROOT);
            }
            // The decimal point is kept, or 1.5 would match 15.
            boolean decimalPoint = (character == '.' || character == '．')
                    && at > 0
                    && at + 1 < text.length()
                    && Character.isDigit(text.charAt(at - 1))
                    && Character.isDigit(text.charAt(at + 1));
            return decimalPoint ? "." : "";
        }
    }
}
