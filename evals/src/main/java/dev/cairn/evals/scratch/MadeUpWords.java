package dev.cairn.evals.scratch;

import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Generates made-up words in lower case and without digits, so that Cairn never treats one as a name, a number or a
 * secret.
 */
public final class MadeUpWords {
    private static final String CONSONANTS = "bdfgklmnprtvz";
    private static final String VOWELS = "aiou";
    private static final int SYLLABLES = CONSONANTS.length() * VOWELS.length();
    private static final int VOCABULARY = 50_000;

    private MadeUpWords() {}

    /**
     * Returns the word for a number. Different numbers below 52 to the power of {@code syllables} give different words.
     */
    public static String numbered(long number, int syllables) {
        StringBuilder word = new StringBuilder();
        for (long rest = number; word.length() < 2 * syllables; rest /= SYLLABLES) {
            int syllable = (int) (rest % SYLLABLES);
            word.append(CONSONANTS.charAt(syllable / VOWELS.length()))
                    .append(VOWELS.charAt(syllable % VOWELS.length()));
        }
        return word.toString();
    }

    /** Returns random words whose frequencies follow Zipf's law: a few are common and most are rare. */
    public static String prose(Random random, int words) {
        return IntStream.range(0, words)
                .mapToObj(word -> numbered((long) Math.pow(VOCABULARY, random.nextDouble()), 3))
                .collect(Collectors.joining(" "));
    }
}
