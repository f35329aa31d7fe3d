package dev.cairn.models.export;

import static dev.cairn.models.export.OnnxGraph.attribute;
import static dev.cairn.models.export.OnnxGraph.floatAttribute;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.models.export.QuantisedLayers.Scaled;
import java.io.IOException;
import java.util.List;

/** Builds the ONNX graph of a BERT, RoBERTa or XLM-RoBERTa model from its configuration and its weights. */
final class BertGraph {
    private final JsonNode architecture;
    private final Safetensors weights;
    private final OnnxGraph graph;
    private final QuantisedLayers layers;

    BertGraph(JsonNode architecture, Safetensors weights, OnnxGraph graph) {
        this.architecture = architecture;
        this.weights = weights;
        this.graph = graph;
        this.layers = new QuantisedLayers(weights, graph);
    }

    static boolean supports(JsonNode architecture) {
        return List.of("bert", "roberta", "xlm-roberta")
                        .contains(architecture.path("model_type").asText())
                && architecture.path("hidden_act").asText("gelu").equals("gelu")
                && architecture
                        .path("position_embedding_type")
                        .asText("absolute")
                        .equals("absolute");
    }

    void write(NetworkOutput output) throws IOException {
        String state = embeddings(graph.input("input_ids"), graph.input("token_type_ids"));
        String mask = graph.apply("Cast", List.of(graph.input("attention_mask")), attribute("to", OnnxGraph.INT32));
        int depth = architecture.required("num_hidden_layers").asInt();
        for (int layer = 0; layer < depth; layer++) {
            boolean firstTokenOnly = layer == depth - 1 && output != NetworkOutput.EVERY_TOKEN;
            state = layer("encoder.layer." + layer, state, mask, firstTokenOnly);
        }
        graph.finish(output == NetworkOutput.SCORE ? score(state) : state);
    }

    private String embeddings(String ids, String segments) throws IOException {
        // RoBERTa counts positions from just after its padding token's id.
        int firstPosition = architecture.path("model_type").asText().equals("bert")
                ? 0
                : architecture.path("pad_token_id").asInt(1) + 1;
        String table = "embeddings.position_embeddings.weight";
        String positions = graph.apply(
                "Slice",
                List.of(
                        graph.floats(weights.rows(table, firstPosition, weights.rowCount(table))),
                        graph.integer(0),
                        graph.apply("Shape", List.of(ids), attribute("start", 1))));
        String words = layers.lookup("embeddings.word_embeddings.weight", ids);
        String segmentTable = graph.floats(weights.matrix("embeddings.token_type_embeddings.weight"));
        return addAndNormalise(
                "embeddings",
                graph.apply("Add", List.of(words, positions)),
                graph.apply("Gather", List.of(segmentTable, segments)));
    }

    /**
     * Adds one encoder layer. With {@code firstTokenOnly}, the steps after attention are computed for the first token
     * alone. Doing that in the last layer saves about a tenth of a six-layer model's time.
     */
    private String layer(String name, String input, String mask, boolean firstTokenOnly) throws IOException {
        Scaled all = layers.scaled(input);
        String attention = graph.applyFused(
                "MultiHeadAttention",
                List.of(
                        layers.linear(name + ".attention.self.query", all),
                        layers.linear(name + ".attention.self.key", all),
                        layers.linear(name + ".attention.self.value", all),
                        "",
                        mask),
                attribute(
                        "num_heads",
                        architecture.required("num_attention_heads").asInt()));
        // Drop the other tokens only after the attention step. With a single query token, ONNX Runtime 1.20 computes
        // attention wrongly for a padded batch.
        String heard =
                layers.linear(name + ".attention.output.dense", firstTokenOnly ? firstToken(attention) : attention);
        String attended =
                addAndNormalise(name + ".attention.output", heard, firstTokenOnly ? firstToken(input) : input);
        String widened = graph.applyFused("Gelu", List.of(layers.linear(name + ".intermediate.dense", attended)));
        return addAndNormalise(name + ".output", layers.linear(name + ".output.dense", widened), attended);
    }

    private String firstToken(String tokens) {
        return graph.apply("Slice", List.of(tokens, graph.integer(0), graph.integer(1), graph.integer(1)));
    }

    private String addAndNormalise(String name, String first, String second) throws IOException {
        return graph.applyFused(
                "SkipLayerNormalization",
                List.of(
                        first,
                        second,
                        graph.floats(weights.vector(name + ".LayerNorm.weight")),
                        graph.floats(weights.vector(name + ".LayerNorm.bias"))),
                floatAttribute(
                        "epsilon", (float) architecture.path("layer_norm_eps").asDouble(1e-12)));
    }

    private String score(String firstToken) throws IOException {
        boolean robertaHead = weights.has("classifier.out_proj.weight");
        String pooled = layers.linear(robertaHead ? "classifier.dense" : "pooler.dense", firstToken);
        return layers.linear(robertaHead ? "classifier.out_proj" : "classifier", graph.apply("Tanh", List.of(pooled)));
    }
}
