package dev.cairn.evals.scratch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.http.LoopbackService;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/**
 * An embeddings endpoint on loopback that costs next to nothing. A vector is the sum of one pseudo-random vector for
 * each word, so texts that share words lie near each other. It knows no meaning.
 */
public final class HashedEmbedder implements AutoCloseable {
    /** As many as the default model's, so that the database does the same work. */
    private static final int DIMENSIONS = 384;

    private static final Pattern BETWEEN_WORDS = Pattern.compile("\\W+");

    public static final String NOTICE = "Vectors came from a loopback endpoint that hashes words, not from a model.";

    private final LoopbackService service = new LoopbackService("/embeddings", HashedEmbedder::reply);

    public Map<String, String> settings() {
        return Map.of("CAIRN_EMBEDDING_BASE_URL", service.url().toString(), "CAIRN_EMBEDDING_MODEL", "hashed-words");
    }

    @Override
    public void close() {
        service.close();
    }

    private static LoopbackService.Raw reply(JsonNode request) {
        StringJoiner data = new StringJoiner(",", "{\"data\":[", "]}");
        request.path("input")
                .forEach(text -> data.add("{\"embedding\":" + Arrays.toString(vector(text.asText())) + "}"));
        return new LoopbackService.Raw(200, data.toString());
    }

    private static int[] vector(String text) {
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
