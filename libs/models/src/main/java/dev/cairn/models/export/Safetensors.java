package dev.cairn.models.export;

import ai.onnxruntime.platform.Fp16Conversions;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;

/** Reads a safetensors file a few rows at a time, since one vocabulary table is larger than a service's heap. */
final class Safetensors implements Closeable {
    /** The largest header that the safetensors format allows. */
    private static final long MAX_HEADER_BYTES = 100_000_000;

    /**
     * The prefixes that a tensor's name may have. A model with an extra output layer, such as a reranker, prefixes the
     * names of its other weights with "bert." or "roberta.".
     */
    private static final List<String> PREFIXES = List.of("", "bert.", "roberta.");

    private final FileChannel file;
    private final JsonNode header;
    private final long dataStart;

    private Safetensors(FileChannel file) throws IOException {
        this.file = file;
        long headerBytes = read(0, Long.BYTES).getLong();
        if (headerBytes <= 0 || headerBytes > Math.min(MAX_HEADER_BYTES, file.size())) {
            throw new IOException("it is not a safetensors file (a Git LFS pointer, perhaps)");
        }
        try {
            header = new ObjectMapper()
                    .readTree(read(Long.BYTES, (int) headerBytes).array());
        } catch (JsonProcessingException e) {
            throw new IOException("its header is damaged", e);
        }
        dataStart = Long.BYTES + headerBytes;
    }

    static Safetensors open(Path path) throws IOException {
        FileChannel file = FileChannel.open(path);
        try {
            return new Safetensors(file);
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    boolean has(String name) {
        return PREFIXES.stream().anyMatch(prefix -> header.has(prefix + name));
    }

    int rowCount(String name) throws IOException {
        JsonNode shape = tensor(name).path("shape");
        return shape.size() == 1 ? 1 : shape.path(0).asInt();
    }

    float[] vector(String name) throws IOException {
        return rows(name, 0, 1)[0];
    }

    float[][] matrix(String name) throws IOException {
        return rows(name, 0, rowCount(name));
    }

    /** Reads a tensor's rows from {@code from} up to but not including {@code to}. A vector counts as one row. */
    float[][] rows(String name, int from, int to) throws IOException {
        JsonNode tensor = tensor(name);
        int columns = tensor.path("shape").path(tensor.path("shape").size() - 1).asInt();
        String type = tensor.path("dtype").asText();
        if (!List.of("F32", "BF16", "F16").contains(type)) {
            throw new IOException(name + " holds " + type + " numbers, and only F32, BF16 and F16 are read");
        }
        int rowBytes = columns * (type.equals("F32") ? Float.BYTES : Short.BYTES);
        long start = dataStart + tensor.path("data_offsets").path(0).asLong();
        ByteBuffer bytes = read(start + (long) from * rowBytes, (to - from) * rowBytes);
        float[][] rows = new float[to - from][columns];
        for (float[] row : rows) {
            decode(bytes, type, row);
        }
        return rows;
    }

    private static void decode(ByteBuffer bytes, String type, float[] row) {
        boolean single = type.equals("F32");
        boolean half = type.equals("F16");
        for (int i = 0; i < row.length; i++) {
            if (single) {
                row[i] = bytes.getFloat();
            } else {
                row[i] = half
                        ? Fp16Conversions.fp16ToFloat(bytes.getShort())
                        : Fp16Conversions.bf16ToFloat(bytes.getShort());
            }
        }
    }

    private JsonNode tensor(String name) throws IOException {
        return PREFIXES.stream()
                .filter(prefix -> header.has(prefix + name))
                .map(prefix -> header.get(prefix + name))
                .findFirst()
                .orElseThrow(() -> new IOException("it holds no " + name));
    }

    private ByteBuffer read(long position, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
        while (bytes.hasRemaining()) {
            if (file.read(bytes, position + bytes.position()) < 0) {
                throw new IOException("it is cut short");
            }
        }
        return bytes.flip();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
