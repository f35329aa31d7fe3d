package dev.cairn.models;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** A two-layer encoder with random weights, and the textbook arithmetic to hold an exported network against. */
public final class TinyBert {
    private static final int WIDTH = 32;
    private static final int HEADS = 2;
    private static final int LAYERS = 2;

    private final Map<String, double[][]> weights = new LinkedHashMap<>();
    private final Random random = new Random(7);
    private final String type;

    /** {@code type} is {@code bert} or {@code xlm-roberta}. */
    public TinyBert(String type) {
        this.type = type;
        add("embeddings.word_embeddings.weight", 30_522, WIDTH, 0, 1);
        add("embeddings.position_embeddings.weight", 514, WIDTH, 0, 1);
        add("embeddings.token_type_embeddings.weight", 2, WIDTH, 0, 1);
        addNorm("embeddings");
        for (int layer = 0; layer < LAYERS; layer++) {
            String name = "encoder.layer." + layer;
            for (String part : List.of("self.query", "self.key", "self.value", "output.dense")) {
                addLinear(name + ".attention." + part, WIDTH, WIDTH);
            }
            addNorm(name + ".attention.output");
            addLinear(name + ".intermediate.dense", 2 * WIDTH, WIDTH);
            addLinear(name + ".output.dense", WIDTH, 2 * WIDTH);
            addNorm(name + ".output");
        }
        addLinear("pooler.dense", WIDTH, WIDTH);
        addLinear("classifier", 1, WIDTH);
    }

    /** Writes a model folder with numbers of the type {@code F32} or {@code BF16}. */
    public Path saveIn(Path folder, String numbers) throws IOException {
        Map<String, Object> header = new LinkedHashMap<>();
        ByteArrayOutputStream data = new ByteArrayOutputStream();
        weights.forEach((name, rows) -> {
            int start = data.size();
            Arrays.stream(rows).flatMapToDouble(Arrays::stream).forEach(value -> {
                for (int shift = numbers.equals("F32") ? 0 : 16; shift < 32; shift += 8) {
                    data.write(Float.floatToIntBits((float) value) >> shift);
                }
            });
            boolean vector = name.endsWith("bias") || name.contains("LayerNorm");
            List<Integer> shape = vector ? List.of(rows[0].length) : List.of(rows.length, rows[0].length);
            header.put(name, Map.of("dtype", numbers, "shape", shape, "data_offsets", List.of(start, data.size())));
        });
        ObjectMapper json = new ObjectMapper();
        byte[] head = json.writeValueAsBytes(header);
        try (OutputStream out = Files.newOutputStream(folder.resolve("model.safetensors"))) {
            out.write(ByteBuffer.allocate(8)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putLong(head.length)
                    .array());
            out.write(head);
            data.writeTo(out);
        }
        json.writeValue(
                folder.resolve("config.json").toFile(),
                Map.of("model_type", type, "num_hidden_layers", LAYERS, "num_attention_heads", HEADS));
        Files.copy(TestModel.FOLDER.resolve("tokenizer.json"), folder.resolve("tokenizer.json"));
        return folder;
    }

    /** Each token's final vector. Tokens from {@code secondSegment} on belong to the second text of a pair. */
    public double[][] encode(int secondSegment, int... ids) {
        double[][] state = new double[ids.length][];
        for (int i = 0; i < ids.length; i++) {
            double[] word = weights.get("embeddings.word_embeddings.weight")[ids[i]];
            double[] position = weights.get("embeddings.position_embeddings.weight")[type.equals("bert") ? i : i + 2];
            double[] segment = weights.get("embeddings.token_type_embeddings.weight")[i < secondSegment ? 0 : 1];
            state[i] = normalise("embeddings", sum(sum(word, position), segment));
        }
        for (int layer = 0; layer < LAYERS; layer++) {
            String name = "encoder.layer." + layer;
            double[][] all = state;
            state = Arrays.stream(all).map(token -> layer(name, token, all)).toArray(double[][]::new);
        }
        return state;
    }

    public double score(int secondSegment, int... ids) {
        double[] pooled = linear("pooler.dense", encode(secondSegment, ids)[0]);
        return linear("classifier", Arrays.stream(pooled).map(Math::tanh).toArray())[0];
    }

    private double[] layer(String name, double[] token, double[][] all) {
        double[] heard = linear(name + ".attention.output.dense", attend(name + ".attention.self.", token, all));
        double[] attended = normalise(name + ".attention.output", sum(token, heard));
        double[] widened = Arrays.stream(linear(name + ".intermediate.dense", attended))
                .map(x -> x / 2 * (1 + Math.tanh(Math.sqrt(2 / Math.PI) * (x + 0.044715 * x * x * x))))
                .toArray();
        return normalise(name + ".output", sum(attended, linear(name + ".output.dense", widened)));
    }

    private double[] attend(String name, double[] token, double[][] all) {
        int size = WIDTH / HEADS;
        double[] query = linear(name + "query", token);
        double[] mixed = new double[WIDTH];
        double[] total = new double[WIDTH];
        for (double[] other : all) {
            double[] key = linear(name + "key", other);
            double[] value = linear(name + "value", other);
            for (int i = 0; i < WIDTH; i++) {
                int head = i / size * size;
                double weight = Math.exp(IntStream.range(head, head + size)
                                .mapToDouble(j -> query[j] * key[j])
                                .sum()
                        / Math.sqrt(size));
                mixed[i] += weight * value[i];
                total[i] += weight;
            }
        }
        return IntStream.range(0, WIDTH).mapToDouble(i -> mixed[i] / total[i]).toArray();
    }

    private double[] linear(String name, double[] input) {
        double[] product = Arrays.stream(weights.get(name + ".weight"))
                .mapToDouble(row -> IntStream.range(0, row.length)
                        .mapToDouble(i -> row[i] * input[i])
                        .sum())
                .toArray();
        return sum(product, weights.get(name + ".bias")[0]);
    }

    private double[] normalise(String name, double[] input) {
        double mean = Arrays.stream(input).sum() / WIDTH;
        double spread =
                Math.sqrt(Arrays.stream(input).map(x -> (x - mean) * (x - mean)).sum() / WIDTH);
        double[] gain = weights.get(name + ".LayerNorm.weight")[0];
        double[] scaled = IntStream.range(0, WIDTH)
                .mapToDouble(i -> (input[i] - mean) / spread * gain[i])
                .toArray();
        return sum(scaled, weights.get(name + ".LayerNorm.bias")[0]);
    }

    private static double[] sum(double[] first, double[] second) {
        return IntStream.range(0, first.length)
                .mapToDouble(i -> first[i] + second[i])
                .toArray();
    }

    private void addLinear(String name, int outputs, int inputs) {
        add(name + ".weight", outputs, inputs, 0, 1 / Math.sqrt(inputs));
        add(name + ".bias", 1, outputs, 0, 0.3);
    }

    private void addNorm(String name) {
        add(name + ".LayerNorm.weight", 1, WIDTH, 1, 0.2);
        add(name + ".LayerNorm.bias", 1, WIDTH, 0, 0.2);
    }

    private void add(String name, int rows, int columns, double mean, double spread) {
        double[][] values = new double[rows][columns];
        for (double[] row : values) {
            Arrays.setAll(row, i -> mean + spread * random.nextGaussian());
        }
        weights.put(name, values);
    }
}
