package dev.cairn.models.reranking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.cairn.models.TestModel;
import dev.cairn.models.TinyBert;
import dev.cairn.models.hub.ModelHub;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RerankerTest {
    private final ModelHub hub = new ModelHub(Optional.of(TestModel.CACHE.toString()), Optional.empty());

    @Test
    void scoresEachPairAndGivesUpAtItsDeadline(@TempDir Path folder) throws IOException {
        TinyBert model = new TinyBert("bert");

        try (Reranker reranker = Reranker.load(model.saveIn(folder, "F32").toString(), hub)) {
            List<Double> scores = reranker.scores("hello", List.of("world", "hello hello"), TestModel.PATIENCE);

            assertThat(scores.get(0)).isCloseTo(model.score(3, 101, 7592, 102, 2088, 102), within(0.1));
            assertThat(scores.get(1)).isCloseTo(model.score(3, 101, 7592, 102, 7592, 7592, 102), within(0.1));
            assertThatThrownBy(() -> reranker.scores("hello", List.of("world"), Duration.ZERO))
                    .hasMessageContaining("took more than");
        }
    }

    @Test
    void embeddingModelIsNotTakenForAReranker() {
        assertThatThrownBy(() -> Reranker.load(TestModel.FOLDER.toString(), hub))
                .hasMessageContaining("not a cross-encoder");
    }
}
