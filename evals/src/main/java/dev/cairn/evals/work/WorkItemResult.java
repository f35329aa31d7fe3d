package dev.cairn.evals.work;

import dev.cairn.evals.measure.BlockText;
import dev.cairn.evals.work.WorkHistory.Item;
import java.util.List;

/**
 * Holds the text that an agent was shown for one test prompt or search of a {@link WorkHistory}.
 *
 * @param prompt true for a prompt, and false for a search
 * @param opening the context given at the start of the session; empty for a search
 * @param block the text returned for the prompt or search itself
 */
record WorkItemResult(String history, boolean prompt, Item item, String opening, String block) {
    WorkItemVerdict verdict() {
        return item.judge(BlockText.unescape(opening), BlockText.unescape(block));
    }

    /**
     * Formats the results for a person to read. The session-start context is printed only when it differs from the
     * previous one.
     */
    static String transcript(List<WorkItemResult> results) {
        StringBuilder text = new StringBuilder();
        String lastOpening = "";
        for (WorkItemResult result : results) {
            if (result.prompt && !result.opening.equals(lastOpening)) {
                lastOpening = result.opening;
                text.append("=== %s OPENING, %d characters\n%s\n\n"
                        .formatted(result.history, lastOpening.length(), lastOpening));
            }
            text.append(result.describe());
        }
        return text.toString();
    }

    private String describe() {
        return """
                === %s %s %s %s %s, %d characters
                asked: %s
                answer: %s
                missing: %s
                %s

                """.formatted(
                        history,
                        prompt ? "prompt" : "search",
                        item.id(),
                        item.kind(),
                        verdict(),
                        block.length(),
                        item.text(),
                        item.answer(),
                        item.missingFrom(BlockText.unescape(opening + "\n" + block)),
                        block);
    }
}
