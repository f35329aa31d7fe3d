package dev.cairn.models.export;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Writes an ONNX model. The protobuf field numbers in this class come from onnx.proto. Weights go to a separate file,
 * which ONNX Runtime maps into memory, so that the weights of unused tokens take no memory.
 */
final class OnnxGraph implements Closeable {
    static final String GRAPH_FILE = "model.onnx";

    static final int FLOAT = 1;
    static final int INT8 = 3;
    static final int INT32 = 6;
    static final int INT64 = 7;

    private static final String WEIGHTS_FILE = "weights.bin";
    private static final int IR_VERSION = 8;
    private static final int STANDARD_OPSET = 18;
    private static final String RUNTIME_DOMAIN = "com.microsoft";
    private static final int ALIGNMENT = 64;

    private final Path folder;
    private final RandomAccessFile weights;
    private final ProtobufMessage graph = new ProtobufMessage().with(2, "encoder");
    private int values;

    /** Writes the bytes of one constant, in any number of pieces. */
    @FunctionalInterface
    interface Content {
        void writeTo(RandomAccessFile out) throws IOException;
    }

    OnnxGraph(Path folder) throws IOException {
        this.folder = folder;
        this.weights = new RandomAccessFile(folder.resolve(WEIGHTS_FILE).toFile(), "rw");
    }

    static ProtobufMessage attribute(String name, long value) {
        return new ProtobufMessage().with(1, name).with(3, value).with(20, 2);
    }

    static ProtobufMessage floatAttribute(String name, float value) {
        return new ProtobufMessage().with(1, name).withFloat(2, value).with(20, 1);
    }

    /** Declares an input of integers, with one row for each text and one column for each token. Returns its name. */
    String input(String name) {
        ProtobufMessage shape = new ProtobufMessage()
                .with(1, new ProtobufMessage().with(2, "batch"))
                .with(1, new ProtobufMessage().with(2, "tokens"));
        graph.with(11, value(name, new ProtobufMessage().with(1, INT64).with(2, shape)));
        return name;
    }

    /** Adds a constant list of one integer, the form in which operators take an axis or a bound. Returns its name. */
    String integer(long value) {
        String name = nextName();
        graph.with(
                5,
                new ProtobufMessage().with(1, 1).with(2, INT64).with(7, value).with(8, name));
        return name;
    }

    String floats(float[] vector) throws IOException {
        return constant(FLOAT, List.of(vector.length), out -> out.write(bytes(vector)));
    }

    String floats(float[][] rows) throws IOException {
        return constant(FLOAT, List.of(rows.length, rows[0].length), out -> {
            for (float[] row : rows) {
                out.write(bytes(row));
            }
        });
    }

    String constant(int type, List<Integer> shape, Content content) throws IOException {
        long offset = (weights.getFilePointer() + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
        weights.seek(offset);
        content.writeTo(weights);
        String name = nextName();
        ProtobufMessage tensor =
                new ProtobufMessage().with(2, type).with(8, name).with(14, 1);
        shape.forEach(size -> tensor.with(1, size));
        tensor.with(13, entry("location", WEIGHTS_FILE))
                .with(13, entry("offset", Long.toString(offset)))
                .with(13, entry("length", Long.toString(weights.getFilePointer() - offset)));
        graph.with(5, tensor);
        return name;
    }

    static byte[] bytes(float[] values) {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(values);
        return bytes.array();
    }

    /** Adds a standard operator, and returns the name of its result. */
    String apply(String operator, List<String> inputs, ProtobufMessage... attributes) {
        return node("", operator, inputs, attributes);
    }

    /** Adds one of ONNX Runtime's own fused operators. */
    String applyFused(String operator, List<String> inputs, ProtobufMessage... attributes) {
        return node(RUNTIME_DOMAIN, operator, inputs, attributes);
    }

    void finish(String output) throws IOException {
        graph.with(12, value(output, new ProtobufMessage().with(1, FLOAT)));
        ProtobufMessage model = new ProtobufMessage()
                .with(1, IR_VERSION)
                .with(7, graph)
                .with(8, new ProtobufMessage().with(1, "").with(2, STANDARD_OPSET))
                .with(8, new ProtobufMessage().with(1, RUNTIME_DOMAIN).with(2, 1));
        weights.getFD().sync();
        Files.write(folder.resolve(GRAPH_FILE), model.bytes().toByteArray());
    }

    private String node(String domain, String operator, List<String> inputs, ProtobufMessage... attributes) {
        String output = nextName();
        ProtobufMessage node =
                new ProtobufMessage().with(2, output).with(4, operator).with(7, domain);
        inputs.forEach(input -> node.with(1, input));
        List.of(attributes).forEach(attribute -> node.with(5, attribute));
        graph.with(1, node);
        return output;
    }

    private static ProtobufMessage value(String name, ProtobufMessage tensorType) {
        return new ProtobufMessage().with(1, name).with(2, new ProtobufMessage().with(1, tensorType));
    }

    private static ProtobufMessage entry(String key, String value) {
        return new ProtobufMessage().with(1, key).with(2, value);
    }

    private String nextName() {
        return "v" + values++;
    }

    @Override
    public void close() throws IOException {
        weights.close();
    }
}
