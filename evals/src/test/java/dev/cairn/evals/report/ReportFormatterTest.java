package dev.cairn.evals.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.measure.Statistics.Difference;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReportFormatterTest {
    private record Row(String category, Map<String, Double> percent, Difference lead) {}

    private record Part(String dataSet, List<Row> recall, List<String> warnings) {}

    private record Sample(List<Part> dataSets, double p95Ratio, List<String> missed) {}

    @Test
    void flatRecordsBecomeTablesAndOthersSections() {
        Row row = new Row("all", Map.of("cairn", 89.24), new Difference(3, -1, 7));
        Sample report =
                new Sample(List.of(new Part("LoCoMo", List.of(row), List.of())), 1.187, List.of("a", "b", "c", "d"));

        assertThat(ReportFormatter.format(report)).isEqualTo("""
                ## data sets
                data set: LoCoMo

                recall:
                | category | percent: cairn |              lead |
                | -------- | -------------- | ----------------- |
                | all      |           89.2 | +3.0 [-1.0, +7.0] |

                p95 ratio: 1.19
                missed: 4, which --json lists""");
    }
}
