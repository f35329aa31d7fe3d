package dev.cairn.core.work;

import dev.cairn.core.scope.ScopeRef;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * One user's working memory (an agent's goal, to-do list and notes) for a scope and a session.
 *
 * @param session empty if the caller named no session
 * @param turnWatermark the number of the last turn that the state reflects, as the agent reported it
 * @param finished the finished todos that were removed when the session last ended
 */
public record WorkingMemory(
        ScopeRef scopeRef,
        String session,
        WorkState state,
        boolean cleared,
        int turnWatermark,
        int version,
        Instant updatedAt,
        List<String> finished) {
    public static final String NO_SESSION = "";

    /** Returns a copy in which the todos that were removed when the session last ended are back, marked as done. */
    public WorkingMemory withFinishedTodos() {
        Stream<Todo> done = finished.stream().map(content -> new Todo(content, Todo.Status.DONE, false));
        WorkState whole =
                state.withTodos(Stream.concat(state.todos().stream(), done).toList());
        return new WorkingMemory(scopeRef, session, whole, cleared, turnWatermark, version, updatedAt, List.of());
    }

    /** Returns a copy for another session to start from. Turns and versions count per session, so both are reset. */
    public WorkingMemory inheritedBy(String heir) {
        WorkState inherited =
                state.withTodos(state.todos().stream().map(Todo::asInherited).toList());
        return new WorkingMemory(scopeRef, heir, inherited, cleared, 0, 0, updatedAt, List.of());
    }
}
