package dev.cairn.core.erasure;

import dev.cairn.core.text.ContentLength;
import dev.cairn.core.text.RemovedRanges;
import dev.cairn.core.text.TextRange;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Finds the phrases of an erasure in a text, however they are cased, spaced, hyphenated or run together. */
public final class PhraseMatcher {
    /**
     * The fewest letters and digits that a phrase may have, since a shorter one would occur in nearly every text. A CJK
     * character counts as two, and a combining mark such as a vowel sign as one.
     */
    public static final int MIN_LENGTH = 3;

    /**
     * A phrase with fewer characters than this is found only as a whole word, so that erasing "Anna" spares "Savannah".
     */
    private static final int FOUND_INSIDE_WORDS_FROM = 7;

    private final List<String> folded;

    private PhraseMatcher(Stream<String> folded) {
        this.folded = folded.distinct().toList();
    }

    /** Creates a matcher. It ignores phrases that are too short or contain an "[erased]" placeholder. */
    public static PhraseMatcher of(Collection<String> phrases) {
        return new PhraseMatcher(
                phrases.stream().filter(PhraseMatcher::isUsable).flatMap(PhraseSpellings::of));
    }

    public static boolean isUsable(String phrase) {
        return new FoldedText(phrase).letters().indexOf(FoldedText.BARRIER) < 0
                && ContentLength.of(Normalizer.normalize(phrase, Normalizer.Form.NFC)
                                .replaceAll("[^\\p{L}\\p{M}\\p{N}]+", ""))
                        >= MIN_LENGTH;
    }

    public PhraseMatcher and(PhraseMatcher more) {
        return new PhraseMatcher(Stream.concat(folded.stream(), more.folded.stream()));
    }

    public boolean isEmpty() {
        return folded.isEmpty();
    }

    public boolean occurIn(String text) {
        return !find(text).isEmpty();
    }

    public String mask(String text) {
        return find(text).applyTo(text);
    }

    public RemovedRanges find(String text) {
        return folded.isEmpty()
                ? RemovedRanges.NONE
                : FoldedText.readings(text).stream().map(this::find).reduce(RemovedRanges.NONE, RemovedRanges::and);
    }

    private RemovedRanges find(FoldedText searched) {
        String letters = searched.letters();
        List<TextRange> found = new ArrayList<>();
        for (String phrase : folded) {
            for (int at = letters.indexOf(phrase); at >= 0; at = letters.indexOf(phrase, at + 1)) {
                int end = at + phrase.length();
                if (mayMatch(searched, letters, at, end)) {
                    found.add(searched.source(at, end));
                }
            }
        }
        return new RemovedRanges(found);
    }

    List<String> folded() {
        return folded;
    }

    /** Whether a phrase at these positions of the folded text counts as a match. */
    static boolean mayMatch(FoldedText searched, String letters, int start, int end) {
        boolean insideWords = end - start >= FOUND_INSIDE_WORDS_FROM && !searched.isSplit();
        return searched.isBetweenCharacters(start)
                && searched.isBetweenCharacters(end)
                && (insideWords || !(joins(letters, start) || joins(letters, end)))
                && searched.counts(start, end);
    }

    private static boolean joins(String letters, int position) {
        return position > 0
                && position < letters.length()
                && isInSpacedWord(letters.charAt(position - 1))
                && isInSpacedWord(letters.charAt(position));
    }

    private static boolean isInSpacedWord(char letter) {
        int type = Character.getType(letter);
        return letter < FoldedText.FIRST_UNSPACED_SCRIPT
                && (Character.isLetterOrDigit(letter)
                        || type == Character.NON_SPACING_MARK
                        || type == Character.COMBINING_SPACING_MARK);
    }
}
