package dev.cairn.evals.data;

import java.util.List;

/**
 * A labelled question.
 *
 * @param evidence the ids of its gold turns; none if the conversation does not answer it
 * @param answer what a right answer says; empty where the data set gives none
 */
public record Question(String text, String category, List<String> evidence, String answer) {}
