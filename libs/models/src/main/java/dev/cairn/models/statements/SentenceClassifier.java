package dev.cairn.models.statements;

import dev.cairn.core.text.BundledFiles;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Classifies a sentence by {@link SentenceKind}, with a logistic regression whose weights come from StatementTrainer.
 * It uses words and not embeddings, so it works the same with any embedding model, or with none.
 */
public final class SentenceClassifier {
    static final int KINDS = SentenceKind.values().length;

    /** The feature that every sentence has. */
    static final String BIAS = "*";

    private static final class Bundled {
        static final SentenceClassifier SCORER = parse(BundledFiles.text(SentenceClassifier.class, "weights.tsv"));
    }

    /** The probability that a sentence is of each kind. */
    public record Chances(double passing, double lasting, double open, double quoting, double general) {
        /** Returns the log odds that the sentence matters to a later session. */
        public double worth() {
            return Math.log((lasting + open) / (passing + quoting + general));
        }
    }

    private final Map<String, double[]> weights;

    SentenceClassifier(Map<String, double[]> weights) {
        this.weights = weights;
    }

    public static Chances score(String sentence) {
        return Bundled.SCORER.chances(sentence);
    }

    Chances chances(String sentence) {
        double[] each = probabilities(SentenceFeatures.of(sentence));
        return new Chances(each[0], each[1], each[2], each[3], each[4]);
    }

    /** Returns the probability of each kind, in the order of {@link SentenceKind}. */
    double[] probabilities(Set<String> features) {
        double[] sums = weights.getOrDefault(BIAS, new double[KINDS]).clone();
        double value = SentenceFeatures.lengthFactor(features);
        for (String feature : features) {
            double[] weight = weights.get(feature);
            for (int kind = 0; weight != null && kind < KINDS; kind++) {
                sums[kind] += weight[kind] * value;
            }
        }
        double total = 0;
        for (int kind = 0; kind < KINDS; kind++) {
            sums[kind] = Math.exp(sums[kind]);
            total += sums[kind];
        }
        for (int kind = 0; kind < KINDS; kind++) {
            sums[kind] /= total;
        }
        return sums;
    }

    private static SentenceClassifier parse(String table) {
        return new SentenceClassifier(table.lines()
                .map(line -> line.split("\t", -1))
                .collect(Collectors.toMap(
                        row -> row[0],
                        row -> Arrays.stream(row, 1, row.length)
                                .mapToDouble(Double::parseDouble)
                                .toArray())));
    }
}
