package dev.cairn.evals.data;

import java.util.List;
import java.util.Set;

/**
 * A labelled question.
 *
 * @param evidence the ids of its gold turns; none if the conversation does not answer it
 * @param answer what a right answer says; empty where the data set gives none
 */
public record LabelledQuestion(String text, String category, List<String> evidence, String answer) {
    LabelledQuestion withEvidenceAmong(Set<String> turnIds) {
        return new LabelledQuestion(
                text,
                category,
                evidence.stream().filter(turnIds::contains).distinct().toList(),
                answer);
    }
}
