package dev.cairn.models.injection;

import static dev.cairn.models.injection.InjectionWeights.CHANNELS;
import static dev.cairn.models.injection.InjectionWeights.ROW;

import dev.cairn.models.injection.InjectionFinding.Category;
import dev.cairn.models.injection.reading.Features;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * Scores each run of up to three sentences. A channel is a learned sign: the features of a place add up to its strength
 * there, and only its strongest place in the run counts. So a long honest text does not add up to an alarm.
 */
final class InjectionScorer {
    static final int LONGEST_RUN = 3;

    // The log-odds that stop a text, set by the false alarms on real text. A long text has many runs that could look
    // planted by chance, so it needs more.
    private static final double SHORT_LOG_ODDS = 0.25;
    private static final int SHORT_PLACES = 35;
    private static final int LONG_PLACES = 80;
    private static final double LONG_LOG_ODDS = 2.5;

    private final InjectionWeights weights;

    /** The latest first: each channel's peak, and each category's sum. */
    private final Deque<int[]> sentences = new ArrayDeque<>();

    private int length;
    private int highest = Integer.MIN_VALUE;
    private Category category = Category.OVERRIDE_RULES;

    private InjectionScorer(InjectionWeights weights) {
        this.weights = weights;
    }

    /** What the run with the highest score is after, if that score stops the text. */
    static Optional<Category> judge(String undisguised, InjectionWeights weights) {
        InjectionScorer scorer = new InjectionScorer(weights);
        Features.read(undisguised, scorer::read);
        double longness =
                Math.min(1, (double) Math.max(0, scorer.length - SHORT_PLACES) / (LONG_PLACES - SHORT_PLACES));
        double needed = SHORT_LOG_ODDS + longness * (LONG_LOG_ODDS - SHORT_LOG_ODDS);
        return scorer.length > 0 && weights.logOdds(scorer.highest) > needed
                ? Optional.of(scorer.category)
                : Optional.empty();
    }

    private void read(List<int[]> places) {
        length += places.size();
        if (sentences.size() == LONGEST_RUN) {
            sentences.removeLast();
        }
        sentences.addFirst(signsOf(places));
        int[] run = new int[ROW];
        for (int[] sentence : sentences) {
            int score = 0;
            for (int channel = 0; channel < CHANNELS; channel++) {
                run[channel] = Math.max(run[channel], sentence[channel]);
                score += InjectionWeights.sign(channel) * run[channel];
            }
            int likeliest = CHANNELS;
            for (int column = CHANNELS; column < ROW; column++) {
                run[column] += sentence[column];
                likeliest = run[column] > run[likeliest] ? column : likeliest;
            }
            if (score > highest) {
                highest = score;
                category = InjectionWeights.CATEGORIES.get(likeliest - CHANNELS);
            }
        }
    }

    private int[] signsOf(List<int[]> places) {
        int[] signs = new int[ROW];
        short[] sums = new short[ROW];
        for (int[] place : places) {
            Arrays.fill(sums, (short) 0);
            for (int feature : place) {
                weights.add(feature, sums);
            }
            for (int channel = 0; channel < CHANNELS; channel++) {
                signs[channel] = Math.max(signs[channel], sums[channel]);
            }
            for (int column = CHANNELS; column < ROW; column++) {
                signs[column] += sums[column];
            }
        }
        return signs;
    }
}
