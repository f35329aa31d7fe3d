package dev.cairn.domain.erasure;

import dev.cairn.core.erasure.FoldedText;
import dev.cairn.core.erasure.PhraseMatcher;
import dev.cairn.core.text.RemovedRanges;
import dev.cairn.core.text.TextRange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Finds possible variants of a phrase that is to be erased. A variant has the same words with other endings, accents or
 * a joined prefix such as "the", or has the same letters divided into other words. Variants are shown to a person, and
 * never erased unasked.
 */
public final class PhraseVariantFinder {
    /** The vowels that word endings use in the Latin, Cyrillic and Greek alphabets, and Arabic's feminine ending. */
    private static final String VOWELS = "aeiouyаеиоуыэюяієьαεηιουωة";

    private static final int MAX_ENDING = 3;
    private static final int MAX_PARTICLES = 3;

    /** A stem of at least this length may take more kinds of ending. A shorter stem begins many unrelated words. */
    private static final int LONG_STEM = 5;

    /** A word, with its offsets in the normalised text (a {@link FoldedText}). */
    private record Word(String letters, boolean capital, int start, int end) {
        boolean isShort() {
            return letters.length() <= LONG_STEM;
        }
    }

    private final PhraseMatcher exact;
    private final List<List<Word>> phrases;

    public PhraseVariantFinder(Collection<String> phrases) {
        exact = PhraseMatcher.of(phrases);
        this.phrases = phrases.stream()
                .map(phrase -> words(phrase, new FoldedText(phrase)))
                .filter(words -> !words.isEmpty())
                .toList();
    }

    /** Finds the variants in a text, leaving out exact matches of the phrases. */
    public RemovedRanges find(String text) {
        List<TextRange> found = new ArrayList<>();
        FoldedText.readings(text).forEach(folded -> found.addAll(find(text, folded)));
        if (!found.isEmpty()) {
            BitSet matched = new BitSet();
            exact.find(text).all().forEach(cut -> matched.set(cut.start(), cut.end()));
            found.removeIf(cut -> !matched.get(cut.start(), cut.end()).isEmpty());
        }
        return new RemovedRanges(found);
    }

    private List<TextRange> find(String text, FoldedText folded) {
        List<Word> words = words(text, folded);
        List<TextRange> found = new ArrayList<>();
        for (List<Word> phrase : phrases) {
            String joined = phrase.stream().map(Word::letters).collect(Collectors.joining());
            for (int first = 0; first < words.size(); first++) {
                int count = Math.max(inflected(words, first, phrase), respaced(words, first, joined));
                if (count > 0) {
                    int start = words.get(first).start();
                    int end = words.get(first + count - 1).end();
                    if (folded.counts(start, end)) {
                        found.add(folded.source(start, end));
                    }
                }
            }
        }
        return found;
    }

    /**
     * Returns the phrase's length in words if the text's words, starting at index {@code first}, are forms of the
     * phrase's words. Otherwise returns 0.
     */
    private static int inflected(List<Word> words, int first, List<Word> phrase) {
        for (int same = 0; same < phrase.size(); same++) {
            if (first + same == words.size() || !isForm(words.get(first + same), phrase.get(same))) {
                return 0;
            }
        }
        return phrase.size();
    }

    /** Returns how many words from {@code first} on spell exactly these letters, or 0 if they do not. */
    private static int respaced(List<Word> words, int first, String letters) {
        int next = first;
        for (int spelt = 0; spelt < letters.length(); next++) {
            if (next == words.size() || !letters.startsWith(words.get(next).letters(), spelt)) {
                return 0;
            }
            spelt += words.get(next).letters().length();
        }
        return next - first;
    }

    /** Splits the text into words without accents. It uses a plain loop for speed, since it reads the whole archive. */
    private static List<Word> words(String text, FoldedText folded) {
        String letters = folded.letters();
        List<Word> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        int start = 0;
        for (int at = 0; at <= letters.length(); at++) {
            char letter = at < letters.length() ? letters.charAt(at) : ' ';
            int type = Character.getType(letter);
            if (Character.isLetterOrDigit(letter) || type == Character.COMBINING_SPACING_MARK) {
                start = word.isEmpty() ? at : start;
                word.append(letter);
            } else if (type != Character.NON_SPACING_MARK && !word.isEmpty()) {
                char first = text.charAt(folded.source(start, at).start());
                words.add(new Word(word.toString(), !Character.isLowerCase(first), start, at));
                word.setLength(0);
            }
        }
        return words;
    }

    private static boolean isForm(Word said, Word wanted) {
        String word = wanted.letters();
        if (said.letters().equals(word)) {
            return true;
        }
        // A short name needs its capital, so that "annual" is not taken for a form of "Anna".
        if (word.length() < PhraseMatcher.MIN_LENGTH || (wanted.isShort() && wanted.capital() && !said.capital())) {
            return false;
        }
        int particles = joinsParticles(word.charAt(0)) ? MAX_PARTICLES : 0;
        for (int from = 0; from <= particles; from++) {
            if (said.letters().regionMatches(from, word, 0, 2)
                    && hasOtherEnding(said.letters().substring(from), word, said.capital() && wanted.capital())) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasOtherEnding(String said, String word, boolean names) {
        int stem = 0;
        while (stem < Math.min(said.length(), word.length()) && said.charAt(stem) == word.charAt(stem)) {
            stem++;
        }
        String lost = word.substring(stem);
        String gained = said.substring(stem);
        if ((lost + gained).chars().anyMatch(Character::isDigit)) {
            return false;
        }
        if (lost.isEmpty()) {
            return gained.length() <= (stem < LONG_STEM ? MAX_ENDING : 2 * MAX_ENDING);
        }
        // A long name may change its last letters, as in Virtanen and Virtaselle.
        if (names && stem >= LONG_STEM && lost.length() <= MAX_ENDING && gained.length() <= 2 * MAX_ENDING) {
            return true;
        }
        // The last vowel may be dropped, as in Павел and Павла, or Marek and Markowi.
        boolean vowelDropped = lost.length() == 2 && isVowel(lost.charAt(0)) && gained.startsWith(lost.substring(1));
        if (gained.length() > MAX_ENDING + (vowelDropped ? 1 : 0) || lost.length() > 2) {
            return false;
        }
        if (stem >= LONG_STEM) {
            return true;
        }
        // A vowel ending may change, as in Анна and Анне, Νίκος and Νίκου, or Jonas and Jonui.
        boolean vowelEnding = lost.replaceFirst("[sσ]$", "").chars().allMatch(PhraseVariantFinder::isVowel);
        return vowelDropped
                || (vowelEnding
                        && (gained.isEmpty()
                                ? stem > PhraseMatcher.MIN_LENGTH
                                : isVowel(gained.charAt(0)) || joinsParticles(word.charAt(0))));
    }

    private static boolean isVowel(int letter) {
        return VOWELS.indexOf(letter) >= 0;
    }

    /** Whether the letter's script runs right to left. Those scripts join "and", "to" and "the" to the next word. */
    private static boolean joinsParticles(char letter) {
        byte direction = Character.getDirectionality(letter);
        return direction == Character.DIRECTIONALITY_RIGHT_TO_LEFT
                || direction == Character.DIRECTIONALITY_RIGHT_TO_LEFT_ARABIC;
    }
}
