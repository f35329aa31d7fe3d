package dev.cairn.models.statements;

import dev.cairn.core.text.Labelled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Fits {@link SentenceClassifier}. Its arguments are the labelled sentences to read and the weights to write. */
public final class StatementTrainer {
    private static final int EPOCHS = 40;
    private static final double FIRST_STEP = 0.5;

    /** The strength of the penalty on the weights' squares. */
    private static final double PENALTY = 0.3;

    /** Open items are few among the examples, so each counts for several. */
    private static final double OPEN_WEIGHT = 2;

    private static final int FOLDS = 5;
    private static final List<SentenceKind> KINDS = List.of(SentenceKind.values());

    record Example(SentenceKind kind, Set<String> features) {}

    private StatementTrainer() {}

    public static void main(String[] args) throws IOException {
        if (args.length != 2) {
            throw new IllegalArgumentException("Give two files: the labelled sentences, and the weights to write.");
        }
        List<Example> examples = examples(Files.readString(Path.of(args[0])));
        Files.writeString(Path.of(args[1]), table(fit(examples)));
        System.out.print(crossValidate(examples));
    }

    static List<Example> examples(String table) {
        return table.lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split("\t", 2))
                .map(row ->
                        new Example(Labelled.parse(SentenceKind.class, "label", row[0]), SentenceFeatures.of(row[1])))
                .toList();
    }

    /** Stochastic gradient descent in a seeded order. A feature of only one example gets no weight. */
    static Map<String, double[]> fit(List<Example> examples) {
        Map<String, Integer> counts = new HashMap<>();
        examples.forEach(example -> example.features().forEach(feature -> counts.merge(feature, 1, Integer::sum)));
        counts.values().removeIf(count -> count < 2);
        Map<String, double[]> weights = new HashMap<>();
        counts.keySet().forEach(feature -> weights.put(feature, new double[SentenceClassifier.KINDS]));
        double[] bias = new double[SentenceClassifier.KINDS];
        weights.put(SentenceClassifier.BIAS, bias);
        SentenceClassifier scorer = new SentenceClassifier(weights);
        List<Example> order = new ArrayList<>(examples);
        Random random = new Random(1);
        for (int epoch = 0; epoch < EPOCHS; epoch++) {
            Collections.shuffle(order, random);
            double step = FIRST_STEP * (EPOCHS - epoch) / EPOCHS;
            for (Example example : order) {
                double[] errors = scorer.probabilities(example.features());
                errors[KINDS.indexOf(example.kind())] -= 1;
                double emphasis = example.kind() == SentenceKind.OPEN ? OPEN_WEIGHT : 1;
                descend(bias, errors, step / EPOCHS * emphasis, 0);
                double value = SentenceFeatures.lengthFactor(example.features()) * emphasis;
                for (String feature : example.features()) {
                    Integer count = counts.get(feature);
                    if (count != null) {
                        descend(
                                Objects.requireNonNull(weights.get(feature)),
                                errors,
                                step * value,
                                step * PENALTY / count);
                    }
                }
            }
        }
        return weights;
    }

    static String table(Map<String, double[]> weights) {
        return new TreeMap<>(weights)
                .entrySet().stream()
                        .map(row -> Arrays.stream(row.getValue())
                                .mapToObj(weight -> String.format(Locale.ROOT, "%.2f", weight))
                                .collect(Collectors.joining("\t", row.getKey() + "\t", "\n")))
                        .collect(Collectors.joining());
    }

    private static void descend(double[] weight, double[] errors, double step, double decay) {
        for (int kind = 0; kind < weight.length; kind++) {
            weight[kind] -= step * errors[kind] + decay * weight[kind];
        }
    }

    /** For each kind, how its sentences were classed by weights that had not seen them. */
    private static String crossValidate(List<Example> examples) {
        int[][] classed = new int[SentenceClassifier.KINDS][SentenceClassifier.KINDS];
        for (int fold = 0; fold < FOLDS; fold++) {
            int heldOut = fold;
            SentenceClassifier scorer = new SentenceClassifier(fit(IntStream.range(0, examples.size())
                    .filter(index -> index % FOLDS != heldOut)
                    .mapToObj(examples::get)
                    .toList()));
            for (int index = fold; index < examples.size(); index += FOLDS) {
                Example example = examples.get(index);
                double[] chances = scorer.probabilities(example.features());
                int best = 0;
                for (int kind = 1; kind < chances.length; kind++) {
                    best = chances[kind] > chances[best] ? kind : best;
                }
                classed[KINDS.indexOf(example.kind())][best]++;
            }
        }
        return KINDS.stream()
                .map(kind -> kind.label() + " was classed as " + Arrays.toString(classed[KINDS.indexOf(kind)]) + "\n")
                .collect(Collectors.joining());
    }
}
