package dev.cairn.core.work;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The content of working memory: the goal, to-do list and notes of the current work. All its text is redacted. */
public record WorkState(
        String goal,
        List<String> constraints,
        List<Todo> todos,
        List<String> decisions,
        Map<String, String> variables,
        List<String> openQuestions,
        List<String> notes,
        List<Subtask> subtasks) {
    public static final WorkState EMPTY =
            new WorkState("", List.of(), List.of(), List.of(), Map.of(), List.of(), List.of(), List.of());

    public WorkState withTodos(List<Todo> others) {
        return new WorkState(goal, constraints, others, decisions, variables, openQuestions, notes, subtasks);
    }

    /**
     * Returns a copy in which each todo is flagged as inherited if it was so in {@code before}. An agent that writes
     * the list back would otherwise lose the flag.
     */
    public WorkState inheritingFrom(WorkState before) {
        List<String> inherited =
                before.todos.stream().filter(Todo::inherited).map(Todo::content).toList();
        return withTodos(todos.stream()
                .map(todo -> inherited.contains(todo.content()) ? todo.asInherited() : todo)
                .toList());
    }

    public WorkState plusConstraints(List<String> more) {
        List<String> all =
                Stream.concat(constraints.stream(), more.stream()).distinct().toList();
        return new WorkState(goal, all, todos, decisions, variables, openQuestions, notes, subtasks);
    }

    /**
     * Returns a copy with only the constraints, open questions and subtasks. A write that replaces the state keeps
     * these, unless it sets them.
     */
    public WorkState lasting() {
        return new WorkState("", constraints, List.of(), List.of(), Map.of(), openQuestions, List.of(), subtasks);
    }
}
