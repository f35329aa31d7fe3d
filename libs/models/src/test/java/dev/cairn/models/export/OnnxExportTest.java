package dev.cairn.models.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.cairn.models.TestModel;
import dev.cairn.models.TinyBert;
import dev.cairn.models.hub.ModelCache;
import dev.cairn.models.hub.ModelFolder;
import dev.cairn.models.onnx.Transformer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OnnxExportTest {
    private static final int[] HELLO_WORLD = {101, 7592, 2088, 102};

    /** The values are about 1 in size, and a misplaced weight changes them by as much. */
    private static final double ROUNDING = 0.12;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"bert,F32,EVERY_TOKEN,4", "xlm-roberta,BF16,FIRST_TOKEN,1"})
    void exportedNetworkComputesWhatTheCheckpointDescribesEvenWhenPadded(
            String type, String numbers, NetworkOutput output, int rows) throws IOException {
        TinyBert model = new TinyBert(type);
        double[][] expected = model.encode(HELLO_WORLD.length, HELLO_WORLD);

        try (Transformer network = open(model.saveIn(folder, numbers), output)) {
            float[][] actual = network.run(List.of(
                            network.tokenize("a longer text that pads the other"), network.tokenize("hello world")))
                    .get(1);

            assertThat(actual.length).isEqualTo(rows);
            for (int token = 0; token < rows; token++) {
                for (int i = 0; i < expected[token].length; i++) {
                    assertThat((double) actual[token][i]).isCloseTo(expected[token][i], within(ROUNDING));
                }
            }
        }
    }

    @Test
    void damagedCheckpointIsRefusedWithTheCause() throws IOException {
        Path weights = new TinyBert("bert").saveIn(folder, "F32").resolve("model.safetensors");

        Files.write(weights, Arrays.copyOf(Files.readAllBytes(weights), 100_000));
        assertThatThrownBy(() -> open(folder, NetworkOutput.EVERY_TOKEN)).hasMessageContaining("cut short");

        Files.writeString(weights, "version https://git-lfs");
        assertThatThrownBy(() -> open(folder, NetworkOutput.EVERY_TOKEN))
                .hasMessageContaining("not a safetensors file");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void damagedExportIsMadeAgain(boolean hasChecksums, @TempDir Path cache) throws IOException {
        ModelFolder model = new ModelFolder(new TinyBert("bert").saveIn(folder, "F32"));
        Path weights = OnnxExport.networkOf(model, NetworkOutput.EVERY_TOKEN, new ModelCache(cache))
                .resolveSibling("weights.bin");
        byte[] whole = Files.readAllBytes(weights);
        Files.write(weights, new byte[whole.length]);
        if (!hasChecksums) {
            Files.delete(weights.resolveSibling(".checksums"));
        }

        OnnxExport.networkOf(model, NetworkOutput.EVERY_TOKEN, new ModelCache(cache));

        assertThat(Files.readAllBytes(weights)).isEqualTo(whole);
    }

    @Test
    void otherArchitectureIsRefusedWithTheWayOut() throws IOException {
        new TinyBert("mpnet").saveIn(folder, "F32");

        assertThatThrownBy(() -> open(folder, NetworkOutput.EVERY_TOKEN)).hasMessageContaining("Export the model");
    }

    private static Transformer open(Path folder, NetworkOutput output) {
        return Transformer.open(new ModelFolder(folder), output, 64, new ModelCache(TestModel.CACHE));
    }
}
