package dev.cairn.evals.scale;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The embeddings route for a synthetic archive. A query is embedded by the real model, and so takes its real time. */
record SyntheticEndpoint(SyntheticArchive archive, EmbedderProcess embedder) implements Function<JsonNode, Object> {
    record Embedding(int index, JsonNode embedding) {}

    record Reply(List<Embedding> data) {}

    @Override
    public Reply apply(JsonNode request) {
        List<Embedding> data = new ArrayList<>();
        for (JsonNode input : request.path("input")) {
            float[] vector = archive.vectorOf(input.asText()).orElseGet(() -> embedder.embedQuery(input.asText()));
            data.add(new Embedding(data.size(), Json.tree(vector)));
        }
        return new Reply(data);
    }
}
