package dev.cairn.core.work;

import java.util.List;
import java.util.Map;

/** A side task in working memory, with its own goal, to-do list and variables. */
public record Subtask(
        String name,
        String goal,
        List<String> constraints,
        List<Todo> todos,
        List<String> openQuestions,
        Map<String, String> variables) {}
