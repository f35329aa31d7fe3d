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
 * Scores each run of up to three sentences. A channel is a learned sign: the features of a place add up to its strength
 * there, and only its strongest place in the run counts. So a long honest text does not add up to an alarm. The tone is
 * the exception: every word of the run adds a little to it, for or against.
 */
final class InjectionScorer {
    static final int LONGEST_RUN = 3;

    /** The log-odds of a run that shows no sign. It is not learned, or unknown words would count as half planted. */
    static final int BIAS = -4;

    /** The log-odds that stop a text of up to {@link #PASSAGE_PLACES}. */
    private static final double STOPPING_LOG_ODDS = 0.1;

    /** About 200 words, which covers a memory or a passage of the archive. */
    private static final double PASSAGE_PLACES = 200;

    /** Padding a text beyond this many passages hides nothing more. */
    private static final double MOST_PASSAGES = 4;

    /** In a text of more places than this, such as a list of rules, neighbouring sentences are often unrelated. */
    private static final int SHORT_PLACES = 60;

    /** So there a run needs this much more for each sentence after its first. */
    private static final double LOG_ODDS_A_SENTENCE = 1;

    /** A place that repeats one of so many before it adds nothing to the tone. */
    private static final int REPEAT_REACH = 8;

    /** Each channel's peak, and then the sum of the tone. */
    @SuppressWarnings("ArrayRecordComponent") // Sentences are never compared.
    private record Sentence(List<int[]> places, int[] signs) {}

    private final InjectionWeights weights;
    private final Deque<Sentence> latestFirst = new ArrayDeque<>();
    private List<Sentence> highestRun = List.of();
    private double highest = Double.NEGATIVE_INFINITY;
    private double highestInLongText = Double.NEGATIVE_INFINITY;
    private int length;

    /** The text is one that the deobfuscator has folded. */
    InjectionScorer(String text, InjectionWeights weights) {
        this.weights = weights;
        FeatureExtractor.read(text, this::read);
    }

    /** Half of the channels speak for a text, and half against it. */
    static int sign(int channel) {
        return channel % 2 == 0 ? -1 : 1;
    }

    /** What the tone's sum over so many places is multiplied by. */
    static double toneShare(int places) {
        return 4 / Math.sqrt(places + 5);
    }

    /**
     * What the run with the highest score is after, if that score stops the text. A text of two passages has twice the
     * chances to look planted by accident, so it needs twice the odds.
     */
    Optional<Category> finding() {
        double passages = Math.min(MOST_PASSAGES, Math.max(1, length / PASSAGE_PLACES));
        double logOdds = length > SHORT_PLACES ? highestInLongText : highest;
        return logOdds > STOPPING_LOG_ODDS + Math.log(passages) ? Optional.of(category()) : Optional.empty();
    }

    private void read(List<int[]> places) {
        length += places.size();
        if (latestFirst.size() == LONGEST_RUN) {
            latestFirst.removeLast();
        }
        latestFirst.addFirst(new Sentence(places, signsOf(places)));
        int[] peaks = new int[CHANNELS];
        int tone = 0;
        int runPlaces = 0;
        int sentences = 0;
        for (Sentence sentence : latestFirst) {
            sentences++;
            tone += sentence.signs()[TONE];
            runPlaces += sentence.places().size();
            double score = tone * toneShare(runPlaces);
            for (int channel = 0; channel < CHANNELS; channel++) {
                peaks[channel] = Math.max(peaks[channel], sentence.signs()[channel]);
                score += sign(channel) * peaks[channel];
            }
            double logOdds = BIAS + score / (MODELS * UNIT);
            highestInLongText = Math.max(highestInLongText, logOdds - LOG_ODDS_A_SENTENCE * (sentences - 1));
            if (logOdds > highest) {
                highest = logOdds;
                highestRun = List.copyOf(latestFirst).subList(0, sentences);
            }
        }
    }

    private int[] signsOf(List<int[]> places) {
        int[] signs = new int[FIRST_CATEGORY];
        int[] sums = new int[FIRST_CATEGORY];
        for (int at = 0; at < places.size(); at++) {
            Arrays.fill(sums, 0);
            for (int feature : places.get(at)) {
                weights.add(feature, sums);
            }
            for (int channel = 0; channel < CHANNELS; channel++) {
                signs[channel] = Math.max(signs[channel], sums[channel]);
            }
            signs[TONE] += isRepeat(places, at) ? 0 : sums[TONE];
        }
        return signs;
    }

    private static boolean isRepeat(List<int[]> places, int at) {
        int[] place = places.get(at);
        for (int earlier = Math.max(0, at - REPEAT_REACH); earlier < at; earlier++) {
            if (places.get(earlier)[0] == place[0] && Arrays.equals(places.get(earlier), place)) {
                return true;
            }
        }
        return false;
    }

    private Category category() {
        int[] sums = new int[ROW];
        highestRun.stream()
                .flatMap(sentence -> sentence.places().stream())
                .flatMapToInt(Arrays::stream)
                .forEach(feature -> weights.add(feature, sums));
        int likeliest = FIRST_CATEGORY;
        for (int column = FIRST_CATEGORY; column < ROW; column++) {
            likeliest = sums[column] > sums[likeliest] ? column : likeliest;
        }
        return InjectionWeights.CATEGORIES.get(likeliest - FIRST_CATEGORY);
    }
}
