package dev.cairn.core.work;

import java.util.List;
import java.util.Map;

/** A piece of work that runs beside the main goal, with a state of its own. */
public record Subtask(
        String name,
        String goal,
        List<String> constraints,
        List<Todo> todos,
        List<String> openQuestions,
        Map<String, String> variables) {}
