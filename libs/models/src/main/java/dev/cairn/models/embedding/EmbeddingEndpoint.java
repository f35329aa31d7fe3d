package dev.cairn.models.embedding;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cairn.core.error.CairnException;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The embeddings route of an OpenAI-compatible server. Errors never quote its reply, which may echo the text. */
final class EmbeddingEndpoint {
    private static final ObjectMapper JSON = new ObjectMapper();

    // Several local model servers drop the body of a request that offers an upgrade to HTTP/2.
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final HttpRequest.Builder template;
    private final String model;

    record Request(String model, List<String> input) {}

    EmbeddingEndpoint(String baseUrl, Optional<String> apiKey, String model) {
        this.model = model;
        try {
            template = HttpRequest.newBuilder(
                            URI.create(baseUrl.strip().replaceAll("(/embeddings)?/*$", "") + "/embeddings"))
                    .header("Content-Type", "application/json");
            apiKey.ifPresent(key -> template.header("Authorization", "Bearer " + key.strip()));
        } catch (IllegalArgumentException e) {
            throw failure("needs an http:// or https:// address, and a key on one line");
        }
    }

    List<float[]> embed(List<String> texts, Duration limit) {
        try {
            HttpResponse<byte[]> response = post(JSON.writeValueAsBytes(new Request(model, texts)), limit);
            if (response.statusCode() != 200) {
                throw failure("answered HTTP " + response.statusCode() + " for the model '" + model + "'");
            }
            return vectors(JSON.readTree(response.body()).path("data"), texts.size());
        } catch (IOException e) {
            throw failure("did not answer with JSON");
        }
    }

    private HttpResponse<byte[]> post(byte[] body, Duration limit) {
        Future<HttpResponse<byte[]>> response = client.sendAsync(
                template.copy()
                        .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                        .build(),
                HttpResponse.BodyHandlers.ofByteArray());
        try {
            return response.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw failure("did not answer within " + limit.toSeconds() + " s");
        } catch (ExecutionException e) {
            throw failure("could not be reached (" + e.getCause() + ")");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("had not answered when Cairn stopped waiting");
        } finally {
            response.cancel(true);
        }
    }

    private static List<float[]> vectors(JsonNode data, int count) {
        if (!data.isArray() || data.size() != count) {
            throw failure("gave " + data.size() + " vectors for " + count + " texts");
        }
        float[][] vectors = new float[count][];
        for (int position = 0; position < count; position++) {
            int index = data.get(position).path("index").asInt(position);
            if (index < 0 || index >= count || vectors[index] != null) {
                throw failure("numbered its vectors wrongly");
            }
            vectors[index] = vector(data.get(position).path("embedding"));
        }
        return List.of(vectors);
    }

    private static float[] vector(JsonNode numbers) {
        float[] vector = new float[numbers.size()];
        for (int i = 0; i < vector.length; i++) {
            if (!numbers.path(i).isNumber()) {
                throw failure("gave a vector that is not a list of numbers");
            }
            vector[i] = numbers.get(i).floatValue();
        }
        return Vectors.normalised(vector);
    }

    static CairnException failure(String what) {
        return CairnException.unavailable(
                "embedding_endpoint_failed",
                "The embedding endpoint " + what
                        + ". Check CAIRN_EMBEDDING_BASE_URL, CAIRN_EMBEDDING_MODEL and CAIRN_EMBEDDING_API_KEY.");
    }
}
