package dev.cairn.evals.work;

import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.data.DataSet;
import dev.cairn.evals.data.LabelledConversation;
import dev.cairn.evals.measure.BlockText;
import dev.cairn.evals.measure.SearchSystem;
import dev.cairn.evals.report.ProgressLog;
import dev.cairn.evals.work.WorkHistory.Item;
import dev.cairn.evals.work.WorkReport.Figures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Scores Cairn and other memory systems on {@link WorkHistory} files, each holding weeks of coding sessions and test
 * prompts about them. The other systems offer only search, so they give no context at the start of a session.
 */
public final class WorkComparison {
    /**
     * The other systems are asked for this multiple of the characters that are scored. A system that limits its results
     * by tokens would otherwise return too few characters for Chinese or code.
     */
    private static final int SPARE = 3;

    public record Result(Map<String, Figures> system) {}

    private final List<WorkHistory> histories;

    /** Reads the histories from file paths or built-in names. An empty list selects all built-in histories. */
    public WorkComparison(List<String> sources) {
        histories = WorkHistory.read(sources);
    }

    /** Returns the histories as a data set, to be loaded into the other systems. */
    public DataSet corpus() {
        return new DataSet(
                "work",
                BlockText.SEARCH_CHARS,
                histories.stream().map(WorkHistory::asConversation).toList());
    }

    public Result run(CairnClient cairn, List<? extends SearchSystem> others, ProgressLog progress) throws IOException {
        Map<String, Figures> rows = new LinkedHashMap<>();
        rows.put("cairn", Figures.of(WorkBenchmark.ask(cairn, histories, progress)));
        for (SearchSystem other : others) {
            List<WorkItemResult> results = new ArrayList<>();
            for (WorkHistory history : histories) {
                LabelledConversation held = history.asConversation();
                history.prompts().forEach(item -> results.add(ask(other, held, true, item)));
                history.searches().forEach(item -> results.add(ask(other, held, false, item)));
                progress.say(history.name() + ": asked of " + other.name());
            }
            rows.put(other.name(), Figures.of(results));
        }
        return new Result(rows);
    }

    private static WorkItemResult ask(SearchSystem system, LabelledConversation held, boolean prompt, Item item) {
        int chars = prompt ? WorkBenchmark.PROMPT_CHARS : BlockText.SEARCH_CHARS;
        String block = system.search(held, item.text(), SPARE * chars).stream()
                .map(SearchSystem.Hit::text)
                .collect(Collectors.joining("\n"));
        return new WorkItemResult(held.key(), prompt, item, "", BlockText.cut(block, chars));
    }
}
