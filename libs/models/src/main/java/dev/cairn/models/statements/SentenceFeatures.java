package dev.cairn.models.statements;

import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Extracts a sentence's features for {@link SentenceClassifier}: its words, their stems, word pairs, and its length. */
final class SentenceFeatures {
    /** Matches a word, a number or a question mark. Each Chinese or Japanese character counts as a word. */
    private static final Pattern WORD = Pattern.compile("[\\u3040-\\u9fff?？]|[\\p{L}&&[^\\u3040-\\u9fff]]++|(\\d++)");

    private static final int STEM = 4;

    private SentenceFeatures() {}

    static Set<String> of(String sentence) {
        Set<String> features = new LinkedHashSet<>();
        Matcher words = WORD.matcher(sentence.toLowerCase(Locale.ROOT)
                .replace("'", "")
                .replace("’", "")
                .replace('？', '?'));
        String previous = "^";
        int count = 0;
        while (words.find()) {
            String word = words.group(1) == null ? words.group() : "0";
            features.add(word);
            features.add(previous + " " + word);
            if (word.length() > STEM) {
                features.add(word.substring(0, STEM) + "-");
            }
            previous = word;
            count++;
        }
        features.add(previous + " $");
        features.add("#" + (Integer.SIZE - Integer.numberOfLeadingZeros(count)));
        return features;
    }

    /**
     * Scales down the weights of a sentence that has n features, by n^-0.25. The scaling is mild, so that a few telling
     * words still count in a long sentence.
     */
    static double lengthFactor(Set<String> features) {
        return Math.pow(features.size(), -0.25);
    }
}
