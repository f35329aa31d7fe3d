package dev.cairn.evals.scratch;

import dev.cairn.evals.http.LoopbackService;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Serves a fake embeddings endpoint on loopback, which a benchmark uses in place of a model. */
public final class StandInEmbedder implements AutoCloseable {
    public static final String HASHED_NOTICE =
            "Vectors came from a loopback endpoint that hashes words, not from a model.";

    /** Vectors have as many dimensions as the default model's, so that the database does the same amount of work. */
    private static final int DIMENSIONS = 384;

    private static final Pattern BETWEEN_WORDS = Pattern.compile("\\W+");

    private final LoopbackService service;

    private record Embedding(int index, Object embedding) {}

    /** Starts the endpoint. {@code vectorOf} must return an array of numbers for each text. */
    public StandInEmbedder(Function<String, Object> vectorOf) {
        service = new LoopbackService("/embeddings", request -> {
            List<Embedding> data = new ArrayList<>();
            request.path("input").forEach(text -> data.add(new Embedding(data.size(), vectorOf.apply(text.asText()))));
            return Map.of("data", data);
        });
    }

    /**
     * Starts an endpoint whose vectors are very cheap but capture no meaning: each is the sum of one pseudo-random
     * vector per word.
     */
    public static StandInEmbedder hashingWords() {
        return new StandInEmbedder(StandInEmbedder::hashed);
    }

    public Map<String, String> settings() {
        return Map.of("CAIRN_EMBEDDING_BASE_URL", service.url().toString(), "CAIRN_EMBEDDING_MODEL", "stand-in");
    }

    @Override
    public void close() {
        service.close();
    }

    private static int[] hashed(String text) {
        int[] vector = new int[DIMENSIONS];
        for (String word : BETWEEN_WORDS.split(text.toLowerCase(Locale.ROOT), -1)) {
            SplittableRandom random = new SplittableRandom(word.hashCode());
            for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
                vector[dimension] += random.nextBoolean() ? 1 : -1;
            }
        }
        return vector;
    }
}
