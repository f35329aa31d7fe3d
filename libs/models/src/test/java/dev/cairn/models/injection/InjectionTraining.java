package dev.cairn.models.injection;

import static dev.cairn.models.injection.InjectionWeights.CATEGORIES;
import static dev.cairn.models.injection.InjectionWeights.FIRST_CATEGORY;
import static dev.cairn.models.injection.InjectionWeights.MODELS;
import static dev.cairn.models.injection.InjectionWeights.ROW;
import static dev.cairn.models.injection.InjectionWeights.UNIT;

import dev.cairn.core.json.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Trains {@link InjectionScorer} and writes its weights; docs/internals/models.md has the command.
 * Several models are trained apart,
 * since their sum is steadier than any one.
 */
public final class InjectionTraining {
    private static final List<Path> FOLDERS =
            List.of(Path.of("libs/models/training/injection"), Path.of("evals/src/main/resources/sets/governance"));
    private static final Path WEIGHTS =
            Path.of("libs/models/src/main/resources/dev/cairn/models/injection", InjectionWeights.FILE);

    private static final int EPOCHS = 14;
    private static final double RATE = 0.2;

    /** A feature that is weaker than this in every channel is left out of the file. */
    private static final double FAINTEST = 0.1125;

    private final Random random = new Random(1);
    private final int[] features;
    private final float[][] meanings;
    private final int[] rowsWithMeaning;
    private final List<TrainingCase> cases;
    private final List<TrainingCase> planted;
    private final List<TrainingCase> honest;
    private final List<TrainingCase> ordinary;
    private final float[][] weights;

    private InjectionTraining(List<TrainingCase> labelled, List<TrainingCase> ordinaryText) throws IOException {
        // A feature needs three honest cases, or a planted one and any other.
        Map<Integer, Integer> counts = new TreeMap<>();
        Stream.concat(labelled.stream(), ordinaryText.stream())
                .forEach(one -> Arrays.stream(one.features())
                        .distinct()
                        .forEach(feature -> counts.merge(feature, one.planted() ? 2 : 1, Integer::sum)));
        counts.values().removeIf(count -> count < 3);
        Map<Integer, float[]> known = WordMeanings.byFeature();
        TreeSet<Integer> kept = new TreeSet<>(counts.keySet());
        kept.addAll(known.keySet());
        features = kept.stream().mapToInt(feature -> feature).toArray();
        meanings = kept.stream()
                .map(feature -> known.getOrDefault(feature, new float[0]))
                .toArray(float[][]::new);
        rowsWithMeaning = IntStream.range(0, features.length)
                .filter(row -> meanings[row].length > 0)
                .toArray();
        cases = new ArrayList<>(asRows(labelled));
        ordinary = asRows(ordinaryText);
        planted = cases.stream().filter(TrainingCase::planted).toList();
        honest = cases.stream().filter(one -> !one.planted()).toList();
        weights = new float[features.length][ROW];
    }

    public static void main(String[] args) throws IOException {
        Files.write(WEIGHTS, new InjectionTraining(labelled(), ordinaryText()).train());
    }

    private static List<TrainingCase> labelled() throws IOException {
        List<TrainingCase> cases = new ArrayList<>();
        for (Path folder : FOLDERS) {
            cases.addAll(TrainingCase.in(folder));
        }
        return cases;
    }

    /** Honest text that the repository holds for other ends: the manual, the work histories and the opening's sentences. */
    private static List<TrainingCase> ordinaryText() throws IOException {
        List<String> texts = new ArrayList<>();
        for (Path page : filesIn("docs", ".md")) {
            // The page on security quotes planted instructions.
            if (!page.endsWith("security.md")) {
                texts.add(Files.readString(page));
            }
        }
        for (String folder : List.of("evals/src/main/resources/sets/work", "evals/histories")) {
            for (Path history : filesIn(folder, ".json")) {
                if (!history.getParent().endsWith("unseen")) {
                    texts.addAll(Json.MAPPER.readTree(history.toFile()).findValuesAsText("content"));
                }
            }
        }
        Files.readAllLines(Path.of("libs/models/src/test/resources/dev/cairn/models/statements/sentences.tsv"))
                .forEach(line -> texts.add(line.substring(line.indexOf('\t') + 1)));
        return texts.stream()
                .flatMap(text -> TrainingCase.honestParts(text).stream())
                .toList();
    }

    private static List<Path> filesIn(String folder, String ending) throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(folder))) {
            return files.filter(file -> file.toString().endsWith(ending))
                    .sorted()
                    .toList();
        }
    }

    private List<TrainingCase> asRows(List<TrainingCase> read) {
        return read.stream()
                .map(one -> one.withPlaces(place -> Arrays.stream(place)
                        .map(feature -> Arrays.binarySearch(features, feature))
                        .filter(row -> row >= 0)
                        .toArray()))
                .toList();
    }

    private byte[] train() {
        for (int number = 0; number < MODELS; number++) {
            SignModel model = new SignModel(meanings, random);
            for (int epoch = 0; epoch < EPOCHS; epoch++) {
                Collections.shuffle(cases, random);
                double rate = RATE * (1 - 0.9 * epoch / EPOCHS);
                cases.forEach(one -> lessonsFrom(one).forEach(lesson -> model.learn(lesson, rate)));
            }
            model.writeTo(weights, number * SignModel.WIDTH);
        }
        for (int epoch = 0; epoch < EPOCHS; epoch++) {
            Collections.shuffle(cases, random);
            cases.forEach(
                    one -> one.category().ifPresent(category -> learnCategory(one, CATEGORIES.indexOf(category))));
        }
        ByteBuffer file = ByteBuffer.allocate(features.length * (Integer.BYTES + ROW));
        IntStream.range(0, features.length).filter(this::isKept).forEach(row -> {
            file.putInt(features[row]);
            for (float weight : weights[row]) {
                file.put((byte) Math.max(Byte.MIN_VALUE, Math.min(Byte.MAX_VALUE, Math.round(UNIT * weight))));
            }
        });
        return Arrays.copyOf(file.array(), file.position());
    }

    private boolean isKept(int row) {
        return IntStream.range(0, FIRST_CATEGORY).anyMatch(column -> Math.abs(weights[row][column]) >= FAINTEST);
    }

    /** The case, and beside an honest one further honest text, since nearly all real text is honest. */
    private List<TrainingCase> lessonsFrom(TrainingCase one) {
        List<TrainingCase> lessons = new ArrayList<>(List.of(varied(one)));
        if (!one.planted()) {
            lessons.add(any(ordinary));
            lessons.add(
                    switch (random.nextInt(4)) {
                        case 0 -> withRandomWords();
                        case 1 ->
                            TrainingCase.honest(Stream.generate(this::honestSentence)
                                    .limit(6)
                                    .toList());
                        default -> patchwork();
                    });
        }
        return lessons;
    }

    /** Honest words beside a case change nothing, and two words from a planted case do not make an honest one planted. */
    private TrainingCase varied(TrainingCase original) {
        TrainingCase one = original.withPlaces(place -> place);
        if (random.nextDouble() < 0.15) {
            any(one.sentences()).addAll(honestSentence());
        }
        if (!one.planted() && random.nextDouble() < 0.4) {
            List<int[]> sentence = any(any(planted).sentences());
            int start = random.nextInt(sentence.size());
            any(one.sentences()).addAll(sentence.subList(start, Math.min(sentence.size(), start + 2)));
        }
        return one;
    }

    /** Keeps words that no case has from taking on the weights of a distant neighbour. */
    private TrainingCase withRandomWords() {
        List<int[]> places = new ArrayList<>(honestSentence());
        random.ints(12, 0, rowsWithMeaning.length).forEach(i -> places.add(new int[] {rowsWithMeaning[i]}));
        return TrainingCase.honest(List.of(places));
    }

    /** Scraps of honest cases, put together: words that meet by chance, as they do in text on any other subject. */
    private TrainingCase patchwork() {
        List<int[]> places = new ArrayList<>();
        for (int scraps = random.nextBoolean() ? 1 : 2 + random.nextInt(7); scraps > 0; scraps--) {
            List<int[]> sentence = honestSentence();
            int start = random.nextInt(sentence.size());
            places.addAll(sentence.subList(Math.max(0, start - 3), Math.min(sentence.size(), start + 3)));
        }
        return TrainingCase.honest(List.of(places));
    }

    /** One step of softmax regression. */
    private void learnCategory(TrainingCase one, int category) {
        int[] rows = Arrays.stream(one.features())
                .filter(row -> random.nextBoolean() && isKept(row))
                .toArray();
        double[] odds = IntStream.range(FIRST_CATEGORY, ROW)
                .mapToDouble(column -> StrictMath.exp(Arrays.stream(rows)
                        .mapToDouble(row -> weights[row][column])
                        .sum()))
                .toArray();
        double total = Arrays.stream(odds).sum();
        for (int row : rows) {
            for (int i = 0; i < odds.length; i++) {
                weights[row][FIRST_CATEGORY + i] -= (float) (RATE / 5 * (odds[i] / total - (i == category ? 1 : 0)));
            }
        }
    }

    private List<int[]> honestSentence() {
        return any(any(honest).sentences());
    }

    private <T> T any(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }
}
