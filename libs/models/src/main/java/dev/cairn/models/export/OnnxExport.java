package dev.cairn.models.export;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.models.hub.ModelCache;
import dev.cairn.models.hub.ModelFolder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/**
 * Converts a model to an ONNX file with 8-bit weights, if it is published only in the safetensors format, as most are.
 */
public final class OnnxExport {
    /**
     * The version of the export, which is hashed into the cache entry's name. Raise it when the exported graph changes,
     * so that cached models are exported again.
     */
    private static final int FORMAT = 1;

    private OnnxExport() {}

    /**
     * Returns the model's ONNX file. If the folder has none, one is exported into the cache, unless an undamaged export
     * is already there.
     */
    public static Path networkOf(ModelFolder folder, NetworkOutput output, ModelCache cache) {
        Path weights = folder.weights();
        if (weights.toString().endsWith(".onnx")) {
            return weights;
        }
        JsonNode architecture = folder.architecture();
        if (!BertGraph.supports(architecture)) {
            throw CairnException.unavailable(
                    "model_unsupported",
                    folder.path() + " has no ONNX file, and no config.json of a BERT, RoBERTa or XLM-RoBERTa model."
                            + " Export the model to model.onnx, or choose another.");
        }
        try {
            return cache.folder(entryName(weights, output), unchecked -> false, target -> {
                        try (Safetensors source = Safetensors.open(weights);
                                OnnxGraph graph = new OnnxGraph(target)) {
                            new BertGraph(architecture, source, graph).write(output);
                        }
                    })
                    .resolve(OnnxGraph.GRAPH_FILE);
        } catch (IOException | IllegalArgumentException e) {
            throw CairnException.unavailable(
                    "model_unreadable",
                    "Could not export %s into %s: %s".formatted(weights, cache.root(), e.getMessage()));
        }
    }

    private static String entryName(Path weights, NetworkOutput output) throws IOException {
        String identity = List.of(
                        FORMAT, output, weights.toRealPath(), Files.size(weights), Files.getLastModifiedTime(weights))
                .toString();
        return "onnx-" + UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8));
    }
}
