package dev.cairn.models.export;

import static dev.cairn.models.export.OnnxGraph.attribute;

import java.io.IOException;
import java.util.List;

/**
 * Adds embedding tables and linear layers to an ONNX graph, with their weights rounded to small integers (quantised).
 * These two kinds of layer hold nearly all of a model's weights.
 */
final class QuantisedLayers {
    /**
     * A linear layer's weights are limited to seven bits. With eight, integer multiplication overflows on CPUs that
     * lack the VNNI instructions.
     */
    private static final int LARGEST_WEIGHT = 63;

    private static final int LARGEST_TABLE_VALUE = 127;
    private static final int ROWS_PER_READ = 1024;

    private final Safetensors weights;
    private final OnnxGraph graph;

    /**
     * The names of two values in the graph. {@code unit} holds each token's vector scaled to lie between -1 and 1, and
     * {@code size} holds the factors that undo the scaling.
     */
    record Scaled(String unit, String size) {}

    QuantisedLayers(Safetensors weights, OnnxGraph graph) {
        this.weights = weights;
        this.graph = graph;
    }

    /** Adds the nodes that look up token ids in an embedding table, and returns the name of their result. */
    String lookup(String table, String ids) throws IOException {
        float[] scales = new float[weights.rowCount(table)];
        int width = weights.vector(table).length;
        String values = graph.constant(OnnxGraph.INT8, List.of(scales.length, width), out -> {
            for (int from = 0; from < scales.length; from += ROWS_PER_READ) {
                float[][] rows = weights.rows(table, from, Math.min(scales.length, from + ROWS_PER_READ));
                byte[] bytes = new byte[rows.length * width];
                for (int row = 0; row < rows.length; row++) {
                    scales[from + row] = quantise(rows[row], LARGEST_TABLE_VALUE, bytes, row * width, 1);
                }
                out.write(bytes);
            }
        });
        String factors =
                graph.constant(OnnxGraph.FLOAT, List.of(scales.length, 1), out -> out.write(OnnxGraph.bytes(scales)));
        String rows = graph.apply("Gather", List.of(values, ids));
        return graph.apply(
                "Mul",
                List.of(
                        graph.apply("Cast", List.of(rows), attribute("to", OnnxGraph.FLOAT)),
                        graph.apply("Gather", List.of(factors, ids))));
    }

    /**
     * Adds the nodes that scale each token's vector to lie between -1 and 1. ONNX Runtime rounds all its input on one
     * scale, so one token with large values would otherwise cost the others their precision. Scaling raises the cosine
     * between this model's vectors and the unrounded model's from 0.990 to 0.998.
     */
    Scaled scaled(String input) {
        String size = graph.apply("ReduceMax", List.of(graph.apply("Abs", List.of(input)), graph.integer(-1)));
        return new Scaled(graph.apply("Div", List.of(input, size)), size);
    }

    String linear(String layer, String input) throws IOException {
        return linear(layer, scaled(input));
    }

    String linear(String layer, Scaled input) throws IOException {
        float[][] matrix = weights.matrix(layer + ".weight");
        float[] scales = new float[matrix.length];
        byte[] transposed = new byte[matrix.length * matrix[0].length];
        for (int output = 0; output < matrix.length; output++) {
            scales[output] = quantise(matrix[output], LARGEST_WEIGHT, transposed, output, matrix.length);
        }
        String values =
                graph.constant(OnnxGraph.INT8, List.of(matrix[0].length, matrix.length), out -> out.write(transposed));
        String product = graph.applyFused("DynamicQuantizeMatMul", List.of(input.unit(), values, graph.floats(scales)));
        String restored = graph.apply("Mul", List.of(product, input.size()));
        return graph.apply("Add", List.of(restored, graph.floats(weights.vector(layer + ".bias"))));
    }

    /** Writes the row as integers, {@code stride} apart, and returns the factor that restores it. */
    private static float quantise(float[] row, int largest, byte[] target, int start, int stride) {
        float size = Float.MIN_NORMAL * largest;
        for (float value : row) {
            size = Math.max(size, Math.abs(value));
        }
        float scale = size / largest;
        for (int i = 0; i < row.length; i++) {
            target[start + i * stride] = (byte) Math.round(row[i] / scale);
        }
        return scale;
    }
}
