package dev.cairn.evals.data;

import java.util.List;
import java.util.Set;

/**
 * Holds a benchmark question with its expected evidence and answer.
 *
 * @param evidence the ids of the turns that contain the answer; empty if the conversation does not answer the question
 * @param answer the reference answer; empty if the data set gives none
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
