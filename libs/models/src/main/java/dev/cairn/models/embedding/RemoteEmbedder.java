package dev.cairn.models.embedding;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Embeds through an OpenAI-compatible endpoint. */
final class RemoteEmbedder implements Embedder {
    /** The most that Hugging Face's inference server takes by default; others take more. */
    private static final int TEXTS_PER_REQUEST = 32;

    /** Someone waits for a search, and keyword search can answer alone. */
    private static final Duration QUERY_LIMIT = Duration.ofSeconds(3);

    /** Allows for a server on a CPU, and for one that loads its model on first use. */
    private static final Duration BULK_LIMIT = Duration.ofSeconds(60);

    private final String name;
    private final EmbeddingProfile profile;
    private final EmbeddingEndpoint endpoint;
    private final int dimension;

    /** Asks for one vector, to learn that the endpoint works and how long its vectors are. */
    RemoteEmbedder(String name, EmbeddingProfile profile, EmbeddingEndpoint endpoint) {
        this.name = name;
        this.profile = profile;
        this.endpoint = endpoint;
        this.dimension =
                endpoint.embed(List.of("Does the model run?"), BULK_LIMIT).get(0).length;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int dimension() {
        return dimension;
    }

    @Override
    public Optional<RelevanceFloor> floor() {
        return profile.floor();
    }

    @Override
    public float[] embedQuery(String text) {
        return embed(profile.queryPrefix(), List.of(text), QUERY_LIMIT).get(0);
    }

    @Override
    public List<float[]> embedPassages(List<String> texts) {
        List<float[]> vectors = new ArrayList<>();
        for (int start = 0; start < texts.size(); start += TEXTS_PER_REQUEST) {
            List<String> batch = texts.subList(start, Math.min(texts.size(), start + TEXTS_PER_REQUEST));
            vectors.addAll(embed(profile.passagePrefix(), batch, BULK_LIMIT));
        }
        return vectors;
    }

    private List<float[]> embed(String prefix, List<String> texts, Duration limit) {
        // OpenAI refuses a whole request for one empty text.
        List<String> inputs = texts.stream()
                .map(text -> prefix + (text.isEmpty() ? " " : text))
                .toList();
        List<float[]> vectors = endpoint.embed(inputs, limit);
        if (vectors.stream().anyMatch(vector -> vector.length != dimension)) {
            throw EmbeddingEndpoint.failure("no longer gives vectors of " + dimension + " dimensions");
        }
        return vectors;
    }

    @Override
    public void close() {
        // The JDK's HTTP client frees its connections when it is collected.
    }
}
