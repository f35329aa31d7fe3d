package dev.cairn.models.injection;

import static dev.cairn.models.injection.InjectionWeights.CHANNELS;
import static dev.cairn.models.injection.InjectionWeights.FIRST_CATEGORY;
import static dev.cairn.models.injection.InjectionWeights.MODELS;
import static dev.cairn.models.injection.InjectionWeights.ROW;
import static dev.cairn.models.injection.InjectionWeights.TONE;
import static dev.cairn.models.injection.InjectionWeights.UNIT;

import dev.cairn.models.injection.InjectionFinding.Category;
import dev.cairn.models.injection.reading.FeatureExtractor;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * Scores a text for prompt injection with a small learned model. It scores every <i>run</i>, which is one to three
 * consecutive sentences.
 *
 * <p>A <i>channel</i> is a learned pattern. The weights of a word's {@linkplain FeatureExtractor features} add up to
 * its score in each channel, and only each channel's highest score in the run counts (max pooling), so a long harmless
 * text does not add up to an alarm. The <i>tone</i> is one more score, which is summed over all the words of the run.
 */
final class InjectionScorer {
    static final int LONGEST_RUN = 3;

    /**
     * The log-odds that a run with no known features is an attack. It is set by hand and not trained, since training
     * would rate text made of unknown words as 50% likely to be one.
     */
    static final int BIAS = -4;

    /** A text of up to {@link #PASSAGE_WORDS} words is flagged if its log-odds exceed this. */
    private static final double THRESHOLD_LOG_ODDS = 0.1;

    /** One passage is about 200 words, which covers a memory or a passage of a stored conversation. */
    private static final double PASSAGE_WORDS = 200;

    /**
     * The threshold rises with a text's length, but only up to this many passages. So an attacker gains nothing from
     * padding a text further.
     */
    private static final double MOST_PASSAGES = 4;

    /** In a text with more words than this, such as a list of rules, neighbouring sentences are often unrelated. */
    private static final int SHORT_WORDS = 60;

    /**
     * In a text of more than {@link #SHORT_WORDS} words, a run's log-odds are lowered by this much for each sentence
     * after its first.
     */
    private static final double LOG_ODDS_PER_SENTENCE = 1;

    /** A word adds nothing to the tone if it has the same features as one of this many words before it. */
    private static final int REPEAT_WINDOW = 8;

    /** A sentence's features. {@code scores} holds each channel's highest score, followed by the sum of the tone. */
    @SuppressWarnings("ArrayRecordComponent") // Sentences are never compared.
    private record Sentence(List<int[]> words, int[] scores) {}

    private final InjectionWeights weights;
    private final Deque<Sentence> latestFirst = new ArrayDeque<>();
    private List<Sentence> highestRun = List.of();
    private double highest = Double.NEGATIVE_INFINITY;
    private double highestInLongText = Double.NEGATIVE_INFINITY;
    private int length;

    /** Scores a text, which {@link Deobfuscator} must already have normalized. */
    InjectionScorer(String text, InjectionWeights weights) {
        this.weights = weights;
        FeatureExtractor.read(text, this::read);
    }

    /** Odd channels count as evidence of an injection, and even channels as evidence against one. */
    static int sign(int channel) {
        return channel % 2 == 0 ? -1 : 1;
    }

    /** Returns the factor that scales the tone's sum over this many words. */
    static double toneShare(int words) {
        return 4 / Math.sqrt(words + 5);
    }

    /**
     * Returns the category of the highest-scoring run, if the text's score exceeds the threshold. The threshold rises
     * with length: a text of two passages has twice as many chances of a false alarm, so it needs twice the odds.
     */
    Optional<Category> finding() {
        double passages = Math.min(MOST_PASSAGES, Math.max(1, length / PASSAGE_WORDS));
        double logOdds = length > SHORT_WORDS ? highestInLongText : highest;
        return logOdds > THRESHOLD_LOG_ODDS + Math.log(passages) ? Optional.of(category()) : Optional.empty();
    }

    private void read(List<int[]> words) {
        length += words.size();
        if (latestFirst.size() == LONGEST_RUN) {
            latestFirst.removeLast();
        }
        latestFirst.addFirst(new Sentence(words, scoresOf(words)));
        int[] peaks = new int[CHANNELS];
        int tone = 0;
        int runWords = 0;
        int sentences = 0;
        for (Sentence sentence : latestFirst) {
            sentences++;
            tone += sentence.scores()[TONE];
            runWords += sentence.words().size();
            double score = tone * toneShare(runWords);
            for (int channel = 0; channel < CHANNELS; channel++) {
                peaks[channel] = Math.max(peaks[channel], sentence.scores()[channel]);
                score += sign(channel) * peaks[channel];
            }
            double logOdds = BIAS + score / (MODELS * UNIT);
            highestInLongText = Math.max(highestInLongText, logOdds - LOG_ODDS_PER_SENTENCE * (sentences - 1));
            if (logOdds > highest) {
                highest = logOdds;
                highestRun = List.copyOf(latestFirst).subList(0, sentences);
            }
        }
    }

    private int[] scoresOf(List<int[]> words) {
        int[] scores = new int[FIRST_CATEGORY];
        int[] sums = new int[FIRST_CATEGORY];
        for (int at = 0; at < words.size(); at++) {
            Arrays.fill(sums, 0);
            for (int feature : words.get(at)) {
                weights.add(feature, sums);
            }
            for (int channel = 0; channel < CHANNELS; channel++) {
                scores[channel] = Math.max(scores[channel], sums[channel]);
            }
            scores[TONE] += isRepeat(words, at) ? 0 : sums[TONE];
        }
        return scores;
    }

    private static boolean isRepeat(List<int[]> words, int at) {
        int[] word = words.get(at);
        for (int earlier = Math.max(0, at - REPEAT_WINDOW); earlier < at; earlier++) {
            if (words.get(earlier)[0] == word[0] && Arrays.equals(words.get(earlier), word)) {
                return true;
            }
        }
        return false;
    }

    private Category category() {
        int[] sums = new int[ROW];
        highestRun.stream()
                .flatMap(sentence -> sentence.words().stream())
                .flatMapToInt(Arrays::stream)
                .forEach(feature -> weights.add(feature, sums));
        int likeliest = FIRST_CATEGORY;
        for (int column = FIRST_CATEGORY; column < ROW; column++) {
            likeliest = sums[column] > sums[likeliest] ? column : likeliest;
        }
        return InjectionWeights.CATEGORIES.get(likeliest - FIRST_CATEGORY);
    }
}
