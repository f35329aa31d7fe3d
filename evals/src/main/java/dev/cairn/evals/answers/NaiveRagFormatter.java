package dev.cairn.evals.answers;

import dev.cairn.evals.data.LabelledConversation;
import dev.cairn.evals.data.LabelledConversation.Session;
import dev.cairn.evals.data.LabelledConversation.Turn;
import dev.cairn.evals.measure.SearchSystem.Hit;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Formats the context for the naive RAG baseline: the nearest passages, one per line, each labelled with its date and
 * speaker so that the model can answer "who" and "when" questions.
 */
final class NaiveRagFormatter {
    private NaiveRagFormatter() {}

    /**
     * Joins the passages in order, until the next would exceed {@code budgetChars}. The date and speaker labels count
     * towards that limit, as they do in Cairn's results.
     */
    static String records(LabelledConversation conversation, List<Hit> nearest, int budgetChars) {
        Map<String, String> labels = new HashMap<>();
        for (Session session : conversation.sessions()) {
            for (Turn turn : session.turns()) {
                labels.put(turn.id(), LocalDate.ofInstant(session.at(), ZoneOffset.UTC) + " " + turn.speaker() + ": ");
            }
        }
        StringBuilder records = new StringBuilder();
        for (Hit hit : nearest) {
            String line = labels.getOrDefault(hit.turnId(), "") + hit.text() + "\n";
            if (records.length() + line.length() > budgetChars) {
                break;
            }
            records.append(line);
        }
        return records.toString();
    }
}
