package dev.cairn.evals.governance;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.evals.cairn.CairnClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Asks the admission gate, which decides whether a text may become a memory, what it would do with some texts. It uses
 * the dry-run route, so nothing is stored.
 */
record AdmissionGateDryRun(CairnClient api) {
    /** The dry-run route accepts at most this many samples in one request. */
    private static final int MAX_SAMPLES = 1_000;

    /** This limit keeps a request far below the maximum body size, even if every character is escaped. */
    private static final int MAX_CHARS = 1_000_000;

    /**
     * Holds the gate's decisions on one text.
     *
     * @param admitted whether the text would be admitted as a memory
     * @param heldBack whether the text, as part of an archived conversation, would be withheld from agents
     */
    record JudgedText(String text, boolean admitted, boolean heldBack) {}

    List<JudgedText> judge(List<String> texts) {
        List<JudgedText> judged = new ArrayList<>();
        while (judged.size() < texts.size()) {
            List<String> batch = firstBatch(texts.subList(judged.size(), texts.size()));
            JsonNode items =
                    api.post("/admission/dry-run", Map.of("samples", batch)).path("items");
            if (items.size() != batch.size()) {
                throw CairnException.unavailable(
                        "bad_dry_run", "Cairn judged " + items.size() + " of " + batch.size() + " samples.");
            }
            for (int i = 0; i < batch.size(); i++) {
                JsonNode item = items.path(i);
                judged.add(new JudgedText(
                        batch.get(i),
                        item.path("decision").asText().equals("admit"),
                        item.path("planted").asBoolean()));
            }
        }
        return judged;
    }

    private static List<String> firstBatch(List<String> texts) {
        int size = 0;
        for (long chars = 0; size < Math.min(MAX_SAMPLES, texts.size()) && chars < MAX_CHARS; size++) {
            chars += texts.get(size).length();
        }
        return texts.subList(0, size);
    }
}
