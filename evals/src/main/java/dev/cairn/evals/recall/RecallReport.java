package dev.cairn.evals.recall;

import dev.cairn.evals.cairn.Conditions;
import dev.cairn.evals.measure.Statistics.Difference;
import dev.cairn.evals.measure.Trial;
import dev.cairn.evals.report.Benchmark.Report;
import dev.cairn.evals.report.Table;
import java.util.List;

record RecallReport(
        List<DefaultBlock> defaultBlock,
        List<Trial.Result> dataSets,
        List<OffTopic> offTopic,
        Difference chineseMinusEnglish,
        Conditions conditions)
        implements Report {
    @Override
    public String text() {
        StringBuilder text = new StringBuilder();
        defaultBlock.forEach(result -> text.append(result.text()).append('\n'));
        dataSets.forEach(result -> text.append(result.text()).append('\n'));
        Table silence = new Table(List.of("off-topic, asked of", "questions", "return nothing (%)"));
        offTopic.forEach(row -> silence.add(List.of(row.dataSet(), row.questions(), row.emptyPercent())));
        text.append(silence);
        text.append("\nChinese minus English on the coding conversations, in points [95% CI]: ");
        text.append(chineseMinusEnglish).append('\n');
        text.append("The coding conversations and off-topic questions are model-written and model-labelled.\n");
        return text + conditions.text();
    }
}
