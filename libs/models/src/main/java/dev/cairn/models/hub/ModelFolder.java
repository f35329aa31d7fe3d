package dev.cairn.models.hub;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A model's files on disk, laid out as on the Hugging Face hub. */
public record ModelFolder(Path path) {
    static final String TOKENIZER = "tokenizer.json";
    static final String ARCHITECTURE = "config.json";
    static final String POOLING = "1_Pooling/config.json";

    /** The weight files in order of preference. Quantized 8-bit weights are two to three times faster on a CPU. */
    static final List<String> WEIGHTS = List.of(
            "onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx", "model.safetensors");

    public Path tokenizer() {
        return firstOf(List.of(TOKENIZER));
    }

    public Path weights() {
        return firstOf(WEIGHTS);
    }

    /** The content of config.json; a missing node if there is no such file. */
    public JsonNode architecture() {
        return read(ARCHITECTURE);
    }

    /** The sentence-transformers pooling settings; a missing node if there are none. */
    public JsonNode pooling() {
        return read(POOLING);
    }

    private Path firstOf(List<String> names) {
        return names.stream()
                .map(path::resolve)
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> CairnException.unavailable(
                        "model_incomplete", "The model folder " + path + " needs " + String.join(" or ", names) + "."));
    }

    private JsonNode read(String name) {
        Path file = path.resolve(name);
        try {
            return Files.isRegularFile(file) ? Json.MAPPER.readTree(file.toFile()) : MissingNode.getInstance();
        } catch (IOException e) {
            throw CairnException.unavailable("model_unreadable", file + " is not readable JSON. Replace the file.");
        }
    }
}
