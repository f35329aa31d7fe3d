package dev.cairn.models.hub;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the files beside an ONNX graph that hold its weights, such as {@code model.onnx_data}. */
final class ExternalWeights {
    /**
     * Matches the protobuf bytes of an {@code external_data} entry with the key {@code location}, up to the length of
     * its value. Searching the bytes finds the entry at any depth, and needs little memory even for a 2 GB graph.
     */
    private static final Pattern LOCATION =
            Pattern.compile("\\x6a.\\x0a\\x08location\\x12([\\x01-\\x7f])", Pattern.DOTALL);

    private static final Pattern BESIDE_GRAPH = Pattern.compile("(\\./)?\\w[\\w.-]*(/\\w[\\w.-]*)*");
    private static final int CHUNK_BYTES = 1 << 20;
    /** Chunks overlap by more than an entry's length, so that each entry lies whole in one of them. */
    private static final int OVERLAP_BYTES = 256;

    private ExternalWeights() {}

    /** The files' paths, relative to the graph's folder. */
    static Set<String> of(Path graph) throws IOException {
        Set<String> files = new TreeSet<>();
        try (InputStream in = Files.newInputStream(graph)) {
            String bytes = "";
            for (byte[] chunk = in.readNBytes(CHUNK_BYTES); chunk.length > 0; chunk = in.readNBytes(CHUNK_BYTES)) {
                bytes = bytes.substring(Math.max(0, bytes.length() - OVERLAP_BYTES))
                        + new String(chunk, StandardCharsets.ISO_8859_1);
                for (Matcher entry = LOCATION.matcher(bytes); entry.find(); ) {
                    int end = entry.end() + entry.group(1).charAt(0);
                    if (end <= bytes.length()) {
                        files.add(checked(bytes.substring(entry.end(), end)));
                    }
                }
            }
        }
        return files;
    }

    private static String checked(String file) throws IOException {
        if (!BESIDE_GRAPH.matcher(file).matches()) {
            throw new IOException("the ONNX file names weights that are not a plain file in its folder");
        }
        return file.replaceFirst("^\\./", "");
    }
}
