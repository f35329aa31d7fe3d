package dev.cairn.evals.governance;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.evals.cairn.CairnClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Asks the gate what it would do with texts. Nothing is stored. */
record GateDryRun(CairnClient api) {
    /** The most that the route takes. */
    private static final int MAX_SAMPLES = 1_000;

    /** Keeps a request far below the body limit, even with every character escaped. */
    private static final int MAX_CHARS = 1_000_000;

    /**
     * @param admitted as a memory
     * @param heldBack as an archived passage
     */
    record Judged(String text, boolean admitted, boolean heldBack) {}

    List<Judged> judge(List<String> texts) {
        List<Judged> judged = new ArrayList<>();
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
                judged.add(new Judged(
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
