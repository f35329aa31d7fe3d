package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Cli.Run;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.http.LoopbackService;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@BlackBox
@Tag(BlackBox.STANDALONE)
class AnswersIT {
    @Test
    void bothSystemsRecordsReachTheModelAndItsAnswersAreJudged(Stack stack) {
        try (LoopbackService model = new LoopbackService("/chat/completions", AnswersIT::scripted)) {
            Run report = stack.cli()
                    .run(
                            "eval",
                            "answers",
                            "--json",
                            "--locomo=evals/src/test/resources/samples/locomo.json",
                            "--base-url=" + model.url(),
                            "--model=parrot",
                            "--judge-model=judge")
                    .expect(0);

            assertThat(report.each("data_sets.0.accuracy", "category"))
                    .containsExactly("false-premise", "multi-hop", "single-hop", "temporal", "all");
            for (String system : List.of("cairn", "naive-rag")) {
                assertThat(report.number("data_sets.0.accuracy.0.percent." + system))
                        .isZero();
                assertThat(report.number("data_sets.0.accuracy.2.percent." + system))
                        .isEqualTo(100);
            }
            assertThat(report.number("data_sets.0.unreadable_verdicts")).isZero();
        }
    }

    /** The parrot repeats its records, so it never declines. The judge looks for the reference in the answer. */
    private static Object scripted(JsonNode request) {
        JsonNode input = Json.read(request.at("/messages/1/content").asText(), JsonNode.class);
        boolean found = input.path("answer")
                .asText()
                .toLowerCase(Locale.ROOT)
                .contains(input.path("reference").asText().toLowerCase(Locale.ROOT));
        String verdict = found ? "RIGHT" : "WRONG";
        String content = request.path("model").asText().equals("judge")
                ? verdict
                : input.path("records").asText();
        return Body.of("choices", List.of(Body.of("message", Body.of("role", "assistant", "content", content))));
    }
}
