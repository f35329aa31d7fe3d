package dev.cairn.models.injection;

import dev.cairn.core.json.Json;
import dev.cairn.models.embedding.Embedder;
import dev.cairn.models.embedding.EmbedderRegistry;
import dev.cairn.models.injection.reading.Deobfuscator;
import dev.cairn.models.injection.reading.FeatureExtractor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Short vectors for common words, from the default embedding model. Through them, training carries what it learns of a word
 * over to its synonyms and translations. The server needs neither the vectors nor the model.
 */
final class WordMeanings {
    static final int DIMENSIONS = 128;

    private static final String MODEL = "ibm-granite/granite-embedding-107m-multilingual";
    private static final Path CACHE = Path.of("libs/models/target/word-meanings");
    private static final Path ENGLISH = Path.of("libs/models/target/test-models/all-MiniLM-L6-v2/tokenizer.json");

    /** The model lists its word pieces by frequency, and these first ones hold the common words of many languages. */
    private static final int COMMON_PIECES = 30_000;

    private WordMeanings() {}

    /** By the feature that stands for each word. Words that share one get the mean of their vectors. */
    static Map<Integer, float[]> byFeature() throws IOException {
        Map<Integer, float[]> sums = new TreeMap<>();
        byWord().forEach((word, vector) -> add(
                sums.computeIfAbsent(
                        FeatureExtractor.meaningOf(Deobfuscator.of(word)), feature -> new float[DIMENSIONS]),
                vector,
                1));
        sums.replaceAll((feature, sum) -> unit(sum));
        return sums;
    }

    /** The first call downloads the model and embeds the words, which takes a few minutes. */
    private static Map<String, float[]> byWord() throws IOException {
        Path file = CACHE.resolve("vectors.json");
        if (!Files.exists(file)) {
            Map<String, float[]> vectors = compute();
            Json.MAPPER.writeValue(file.toFile(), vectors);
        }
        return Json.MAPPER.readerForMapOf(float[].class).readValue(file.toFile());
    }

    private static Map<String, float[]> compute() throws IOException {
        EmbedderRegistry embedders = EmbedderRegistry.inProcess(CACHE, MODEL);
        try {
            Embedder model = embedders.await(MODEL, Duration.ofHours(1)).model().orElseThrow();
            List<String> words = words();
            List<float[]> vectors = model.embedPassages(words);
            centre(vectors);
            List<float[]> axes = mainAxes(vectors);
            Map<String, float[]> meanings = new LinkedHashMap<>();
            for (int i = 0; i < words.size(); i++) {
                meanings.put(words.get(i), unit(times(axes, vectors.get(i))));
            }
            return meanings;
        } finally {
            embedders.close();
        }
    }

    private static List<String> words() throws IOException {
        TreeSet<String> words = new TreeSet<>();
        Json.MAPPER.readTree(ENGLISH.toFile()).at("/model/vocab").fieldNames().forEachRemaining(words::add);
        words.removeIf(word -> !word.matches("[a-z]{2,}"));
        try (Stream<Path> files = Files.walk(CACHE)) {
            Path tokenizer = files.filter(file -> file.endsWith("tokenizer.json"))
                    .findFirst()
                    .orElseThrow();
            int rank = 0;
            for (var entry : Json.MAPPER.readTree(tokenizer.toFile()).at("/model/vocab")) {
                String piece = entry.get(0).asText();
                boolean common =
                        rank++ < COMMON_PIECES && piece.matches("▁[\\p{Ll}&&[\\p{IsLatin}\\p{IsCyrillic}]]{4,}");
                if (common || piece.matches("\\p{IsHan}{1,2}")) {
                    words.add(piece.replace("▁", ""));
                }
            }
        }
        return List.copyOf(words);
    }

    private static void centre(List<float[]> vectors) {
        float[] mean = new float[vectors.get(0).length];
        vectors.forEach(vector -> add(mean, vector, 1f / vectors.size()));
        vectors.forEach(vector -> add(vector, mean, -1));
    }

    /** The principal components, by power iteration. */
    private static List<float[]> mainAxes(List<float[]> vectors) {
        int size = vectors.get(0).length;
        List<float[]> covariance = Arrays.asList(new float[size][size]);
        for (float[] vector : vectors) {
            for (int row = 0; row < size; row++) {
                add(covariance.get(row), vector, vector[row]);
            }
        }
        Random random = new Random(1);
        List<float[]> axes = new ArrayList<>();
        while (axes.size() < DIMENSIONS) {
            float[] axis = new float[size];
            for (int i = 0; i < size; i++) {
                axis[i] = (float) random.nextGaussian();
            }
            for (int round = 0; round < 50; round++) {
                axis = unit(times(covariance, axis));
                for (float[] earlier : axes) {
                    add(axis, earlier, -dot(axis, earlier));
                }
            }
            axes.add(unit(axis));
        }
        return axes;
    }

    private static float[] times(List<float[]> rows, float[] vector) {
        float[] product = new float[rows.size()];
        for (int row = 0; row < product.length; row++) {
            product[row] = dot(rows.get(row), vector);
        }
        return product;
    }

    private static float[] unit(float[] vector) {
        float[] scaled = new float[vector.length];
        add(scaled, vector, (float) (1 / Math.sqrt(dot(vector, vector))));
        return scaled;
    }

    static float dot(float[] first, float[] second) {
        float sum = 0;
        for (int i = 0; i < first.length; i++) {
            sum += first[i] * second[i];
        }
        return sum;
    }

    static void add(float[] sum, float[] vector, float factor) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += factor * vector[i];
        }
    }
}
