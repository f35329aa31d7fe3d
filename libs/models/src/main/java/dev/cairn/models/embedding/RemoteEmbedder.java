package dev.cairn.models.embedding;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.models.remote.ModelHttpClient;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.exception.TimeoutException;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.openai.OpenAiEmbeddingModel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Embeds at an OpenAI-compatible endpoint, through langchain4j. Errors never quote a reply, which may echo the text.
 */
final class RemoteEmbedder implements Embedder {
    /** Hugging Face's inference server accepts this many texts by default, and other servers accept more. */
    private static final int TEXTS_PER_REQUEST = 32;

    /** A query's timeout is short, because a user is waiting and keyword search can answer without the vector. */
    private static final Duration QUERY_LIMIT = Duration.ofSeconds(3);

    /** This allows for a server that runs on a CPU, or that loads its model on first use. */
    private static final Duration BULK_LIMIT = Duration.ofSeconds(60);

    /**
     * A no-break space replaces a blank text, because OpenAI and langchain4j refuse a whole request for one blank text.
     */
    private static final String BLANK = "\u00A0";

    /** The statuses with which servers refuse a text that is too long. llama.cpp and Ollama use 500. */
    private static final Set<Integer> REFUSALS = Set.of(400, 413, 422, 500);

    private final String name;
    private final String model;
    private final String baseUrl;
    private final Optional<String> apiKey;
    private final EmbeddingProfile profile;
    private final ModelHttpClient route;
    private final int dimension;

    /** Asks for one vector, to learn that the endpoint works and how long its vectors are. */
    RemoteEmbedder(String name, String model, String baseUrl, Optional<String> apiKey) {
        this.name = name;
        this.model = model;
        this.baseUrl = baseUrl;
        this.apiKey = apiKey.map(String::strip);
        this.profile = EmbeddingProfile.of(model);
        try {
            this.route = new ModelHttpClient(baseUrl, "embeddings");
        } catch (IllegalArgumentException e) {
            throw failure("needs an http:// or https:// address");
        }
        this.dimension = request(List.of("Does the model run?"), BULK_LIMIT).get(0).length;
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
    public float[] embedQuery(String text) {
        return embed(profile.queryPrefix(), List.of(text), QUERY_LIMIT).get(0);
    }

    @Override
    public int passagesPerCall() {
        return TEXTS_PER_REQUEST;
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
        List<float[]> vectors = request(texts.stream().map(prefix::concat).toList(), limit);
        if (vectors.stream().anyMatch(vector -> vector.length != dimension)) {
            throw failure("no longer gives vectors of " + dimension + " dimensions");
        }
        return vectors;
    }

    private List<float[]> request(List<String> texts, Duration limit) {
        EmbeddingModel embedding = OpenAiEmbeddingModel.builder()
                .httpClientBuilder(route.transport(limit, reply -> inOrder(reply, texts.size())))
                .baseUrl(baseUrl)
                .apiKey(apiKey.orElse(null))
                .modelName(model)
                .maxRetries(0)
                .build();
        List<TextSegment> segments = texts.stream()
                .map(text -> TextSegment.from(text.trim().isEmpty() ? BLANK : text))
                .toList();
        try {
            return embedding.embedAll(segments).content().stream()
                    .map(vector -> Vectors.normalised(vector.vector()))
                    .toList();
        } catch (CairnException e) {
            throw e;
        } catch (TimeoutException e) {
            throw failure("did not answer within " + limit.toSeconds() + " s");
        } catch (RuntimeException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw failure(
                    cause instanceof JacksonException
                            ? "gave a vector that is not a list of numbers"
                            : "could not be reached (" + cause.getClass().getSimpleName() + ")");
        }
    }

    /**
     * Checks the endpoint's reply, and returns its JSON with the vectors sorted by index. A server may send them in any
     * order, and langchain4j does not sort them.
     */
    private String inOrder(ModelHttpClient.Reply reply, int count) {
        if (reply.status() != 200) {
            CairnException failure = failure("answered " + reply.summary() + " for the model '" + model + "'");
            throw REFUSALS.contains(reply.status())
                    ? CairnException.unavailable(TEXT_REFUSED, failure.detail())
                    : failure;
        }
        JsonNode data;
        try {
            data = Json.MAPPER.readTree(reply.body()).path("data");
        } catch (JacksonException e) {
            throw failure("did not answer with JSON");
        }
        if (!data.isArray() || data.size() != count) {
            throw failure("gave " + data.size() + " vectors for " + count + " texts");
        }
        JsonNode[] sorted = new JsonNode[count];
        for (int position = 0; position < count; position++) {
            int index = data.get(position).path("index").asInt(position);
            if (index < 0 || index >= count || sorted[index] != null) {
                throw failure("numbered its vectors wrongly");
            }
            if (!data.get(position).hasNonNull("embedding")) {
                throw failure("left out a vector");
            }
            sorted[index] = data.get(position);
        }
        return Json.write(Map.of("data", sorted));
    }

    private static CairnException failure(String what) {
        return CairnException.unavailable(
                "embedding_endpoint_failed",
                "The embedding endpoint " + what
                        + ". Check CAIRN_EMBEDDING_BASE_URL, CAIRN_EMBEDDING_MODEL and CAIRN_EMBEDDING_API_KEY.");
    }

    @Override
    public void close() {
        // The JDK's HTTP client frees its connections when it is collected.
    }
}
