package dev.cairn.models.embedding;

import static dev.cairn.models.TestModel.cosine;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import ai.djl.util.Ec2Utils;
import ai.djl.util.Utils;
import dev.cairn.core.error.CairnException;
import dev.cairn.models.TestModel;
import dev.cairn.models.hub.ModelHub;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalEmbedderTest {
    private static final EmbedderRegistry EMBEDDERS =
            EmbedderRegistry.inProcess(TestModel.CACHE, TestModel.FOLDER.toString());
    private static Embedder embedder;

    @BeforeAll
    static void load() {
        embedder = TestModel.loaded(EMBEDDERS.await(EMBEDDERS.wanted(), TestModel.PATIENCE));
    }

    @AfterAll
    static void close() {
        EMBEDDERS.close();
    }

    @Test
    void paraphraseClearsTheFloorAndUnrelatedTextDoesNot() {
        float[] query = embedder.embedQuery("Which database do we use?");
        List<float[]> passages =
                embedder.embedPassages(List.of("We store everything in PostgreSQL.", "The cat slept all day."));

        double floor = embedder.floor().orElseThrow().cosine();
        assertThat(cosine(query, passages.get(0))).isGreaterThan(floor);
        assertThat(cosine(query, passages.get(1))).isLessThan(floor);
    }

    @Test
    void passagesOfAnyLengthComeBackInTheirOwnOrder() {
        List<String> texts = List.of("tea", "a long story about ships ".repeat(500), "", "the red bicycle", "部署失败了");

        List<float[]> vectors = embedder.embedPassages(texts);

        for (int i = 0; i < texts.size(); i++) {
            assertThat(vectors.get(i)).hasSize(embedder.dimension());
            assertThat(cosine(vectors.get(i), embedder.embedQuery(texts.get(i))))
                    .isCloseTo(1, within(0.04));
        }
    }

    @Test
    void passagesDoNotWaitForThePoolToBeFree() {
        ExecutorService busy = Executors.newSingleThreadExecutor();
        var unused = busy.submit(() -> new CountDownLatch(1).await(1, TimeUnit.DAYS));
        ModelHub hub = new ModelHub(Optional.of(TestModel.CACHE.toString()), Optional.empty());

        try (Embedder model = LocalEmbedder.load(TestModel.FOLDER.toString(), hub, busy)) {
            List<String> texts = Collections.nCopies(3, "a long story about ships ".repeat(100));
            assertThat(CompletableFuture.supplyAsync(
                            () -> model.embedPassages(texts).size()))
                    .succeedsWithin(TestModel.PATIENCE)
                    .isEqualTo(3);
        } finally {
            busy.shutdownNow();
        }
    }

    @Test
    void centringMovesUnrelatedTextsApart() {
        Embedder centred = new CentredEmbedder(embedder);
        List<String> texts = List.of("数据库连接超时了。", "她喜欢在海边散步。");
        List<float[]> before = embedder.embedPassages(texts);
        List<float[]> after = centred.embedPassages(texts);

        assertThat(cosine(after.get(0), after.get(1))).isLessThan(cosine(before.get(0), before.get(1)) - 0.1);
        assertThat(cosine(after.get(0), centred.embedQuery(texts.get(0)))).isCloseTo(1, within(0.04));
    }

    @Test
    void brokenCharactersDoNotSpoilTheRestOfTheText() {
        assertThat(embedder.embedQuery("red\0bicycle \ud83d 😀")).isEqualTo(embedder.embedQuery("red bicycle 😀"));
    }

    @Test
    void tokenizerLibraryNeverCallsHome() throws ReflectiveOperationException {
        Field lastCall = Ec2Utils.class.getDeclaredField("lastCheckIn");
        lastCall.setAccessible(true);

        assertThat(Utils.isOfflineMode()).isTrue();
        assertThat(lastCall.getLong(null)).isZero();
    }

    @Test
    void unknownModelRunsWithoutAFloorUntilReleased(@TempDir Path folder) throws IOException {
        Files.copy(TestModel.FOLDER.resolve("tokenizer.json"), folder.resolve("tokenizer.json"));
        Files.copy(TestModel.FOLDER.resolve("model.onnx"), folder.resolve("model.onnx"));
        Embedder unknown = TestModel.loaded(EMBEDDERS.await(folder.toString(), TestModel.PATIENCE));

        assertThat(unknown.floor()).isEmpty();
        assertThat(unknown.embedQuery("tea")).isEqualTo(embedder.embedQuery("tea"));

        EMBEDDERS.release(folder.toString());
        assertThatThrownBy(() -> unknown.embedQuery("tea")).isInstanceOf(CairnException.class);
    }

    @Test
    void damagedModelIsUnavailableAndTheCauseNamesTheFile(@TempDir Path folder) throws IOException {
        Files.copy(TestModel.FOLDER.resolve("tokenizer.json"), folder.resolve("tokenizer.json"));
        Files.writeString(folder.resolve("model.onnx"), "version https://git-lfs");

        assertThat(EMBEDDERS.await(folder.toString(), TestModel.PATIENCE).problem())
                .hasValueSatisfying(problem -> assertThat(problem).contains("model.onnx"));
        EMBEDDERS.release(folder.toString());
    }
}
