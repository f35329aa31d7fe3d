package dev.cairn.models.onnx;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cairn.models.TestModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the Java tokenizer against Hugging Face's own, on a random vocabulary. */
class UnigramTokenizerTest {
    private static final int MAX_TOKENS = 24;
    private static final String LAYOUT = """
            {"version": "1.0", "added_tokens": [], "normalizer": {"type": "%s"},
             "pre_tokenizer": {"type": "Sequence", "pretokenizers": [
               {"type": "WhitespaceSplit"}, {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always"}]},
             "post_processor": {"type": "RobertaProcessing", "sep": ["</s>", 2], "cls": ["<s>", 0],
               "trim_offsets": true, "add_prefix_space": true},
             "model": {"type": "Unigram", "unk_id": 3, "vocab": %s}}
            """;

    private final Random random = new Random(11);

    @Test
    void givesTheIdsThatTheLibraryGives(@TempDir Path folder) throws IOException {
        String vocabulary = vocabulary();
        Path ours = Files.writeString(folder.resolve("ours.json"), LAYOUT.formatted("Precompiled", vocabulary));
        Path theirs = Files.writeString(folder.resolve("theirs.json"), LAYOUT.formatted("NFKC", vocabulary));

        try (Tokenizer java = Tokenizer.open(ours, MAX_TOKENS, TestModel.CACHE.resolve("native"));
                Tokenizer library = Tokenizer.open(theirs, MAX_TOKENS, TestModel.CACHE.resolve("native"))) {
            assertThat(java).isInstanceOf(UnigramTokenizer.class);
            assertThat(library).isInstanceOf(NativeTokenizer.class);
            for (int round = 0; round < 500; round++) {
                String text = text("aabbcc数据Ａ😀🙂x \n", random.nextInt(40));
                assertThat(java.encode(text).ids())
                        .as(text)
                        .isEqualTo(library.encode(text).ids());
                assertThat(java.encode("ab c", text).ids())
                        .as(text)
                        .isEqualTo(library.encode("ab c", text).ids());
            }
        }
    }

    private String vocabulary() throws IOException {
        TreeSet<String> pieces = new TreeSet<>(List.of("▁"));
        for (int count = 0; count < 400; count++) {
            pieces.add((random.nextBoolean() ? "▁" : "") + text("abcA数据😀", 1 + random.nextInt(4)));
        }
        List<List<Object>> entries = new ArrayList<>();
        List.of("<s>", "<pad>", "</s>", "<unk>").forEach(special -> entries.add(List.of(special, 0.0)));
        pieces.forEach(piece -> entries.add(List.of(piece, -2 - random.nextInt(1 << 16) / 8192.0)));
        return new ObjectMapper().writeValueAsString(entries);
    }

    private String text(String alphabet, int length) {
        int[] points = alphabet.codePoints().toArray();
        return new String(
                random.ints(length, 0, points.length).map(i -> points[i]).toArray(), 0, length);
    }
}
