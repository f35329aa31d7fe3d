package dev.cairn.evals.work;

import dev.cairn.evals.measure.BlockText;
import dev.cairn.evals.work.WorkHistory.Item;
import java.util.List;

/** What the agent was shown for one prompt or search. A search has no opening. */
record ItemResult(String history, boolean prompt, Item item, String opening, String block) {
    ItemVerdict verdict() {
        return item.judge(BlockText.unescape(opening), BlockText.unescape(block));
    }

    /** For a person to read. An opening that is the same as the one before it is left out. */
    static String transcript(List<ItemResult> results) {
        StringBuilder text = new StringBuilder();
        String lastOpening = "";
        for (ItemResult result : results) {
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
