package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Cli.Run;
import dev.cairn.evals.harness.Stack;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs {@code cairn eval recall} with the test model, all-MiniLM-L6-v2, which knows little Chinese. */
@BlackBox
@Tag(BlackBox.STANDALONE)
class RecallFloorIT {
    /** Each floor is about three questions below what is measured, so that noise passes and a regression does not. */
    private static final double ENGLISH_FLOOR = 85;

    private static final double CHINESE_FLOOR = 60;
    private static final double OFF_TOPIC_FLOOR = 85;

    private static Run report;

    @BeforeAll
    static void measure(Stack stack) {
        stack.use(Map.of());
        report = stack.cli()
                .run(
                        "eval",
                        "recall",
                        "--json",
                        "--locomo",
                        "evals/src/test/resources/samples/locomo.json",
                        "--beam",
                        "evals/src/test/resources/samples/beam")
                .expect(0);
    }

    @Test
    void codingConversationsAreRecalledInBothLanguages() {
        assertThat(recall("coding-en", "cairn")).isGreaterThanOrEqualTo(ENGLISH_FLOOR);
        assertThat(recall("coding-zh", "cairn")).isGreaterThanOrEqualTo(CHINESE_FLOOR);
        assertThat(report.at("conditions.warnings")).hasToString("[]");
    }

    @Test
    void keywordsAloneRecallHalfOfTheEvidenceInEachLanguage() {
        assertThat(report.at("languages"))
                .hasSize(8)
                .allSatisfy(row -> assertThat(row.path("bm25_only").asDouble()).isGreaterThanOrEqualTo(50));
    }

    @Test
    void offTopicQuestionsReturnNothing() {
        assertThat(row(report.at("off_topic"), "data_set", "coding-en")
                        .path("empty_percent")
                        .asDouble())
                .isGreaterThanOrEqualTo(OFF_TOPIC_FLOOR);
    }

    @Test
    void publicFormatsAreLoadedAndStayOutOfTheCallersMemory(Stack stack) {
        assertThat(recall("LoCoMo", "dense-only")).isEqualTo(100);
        assertThat(recall("BEAM", "dense-only")).isEqualTo(100);
        assertThat(stack.admin().found("*", "canoe")).noneMatch(text -> text.contains("canoe"));
    }

    private static double recall(String dataSet, String system) {
        JsonNode categories = row(report.at("data_sets"), "data_set", dataSet).path("recall");
        return row(categories, "category", "all")
                .path("percent")
                .required(system)
                .asDouble();
    }

    private static JsonNode row(JsonNode rows, String field, String value) {
        return rows.valueStream()
                .filter(row -> row.path(field).asText().equals(value))
                .findFirst()
                .orElseThrow();
    }
}
