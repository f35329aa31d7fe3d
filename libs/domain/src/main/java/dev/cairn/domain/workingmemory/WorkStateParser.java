package dev.cairn.domain.workingmemory;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.work.Subtask;
import dev.cairn.core.work.Todo;
import dev.cairn.core.work.WorkState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;

/** Reads the fields of a working memory from redacted JSON, whether an agent sent it or the LLM did. */
final class WorkStateParser {
    private WorkStateParser() {}

    /**
     * Returns the old state with each given field replaced. {@code variables} is merged instead, and a variable that is
     * given as null is removed.
     */
    static WorkState apply(WorkState old, JsonNode fields) {
        return new WorkState(
                field(fields, "goal", old.goal(), WorkStateParser::text),
                field(fields, "constraints", old.constraints(), WorkStateParser::texts),
                field(fields, "todos", old.todos(), WorkStateParser::todos),
                field(fields, "decisions", old.decisions(), WorkStateParser::texts),
                variables(old.variables(), fields.path("variables")),
                field(fields, "open_questions", old.openQuestions(), WorkStateParser::texts),
                field(fields, "notes", old.notes(), WorkStateParser::texts),
                field(fields, "subtasks", old.subtasks(), (name, list) -> each(name, list, WorkStateParser::subtask)));
    }

    private static <T> T field(JsonNode fields, String name, T otherwise, BiFunction<String, JsonNode, T> reader) {
        return fields.hasNonNull(name) ? reader.apply(name, fields.path(name)) : otherwise;
    }

    private static Subtask subtask(String name, JsonNode task) {
        String title = field(task, "name", "", WorkStateParser::text);
        if (title.isEmpty()) {
            throw invalid(name, "an object with a name");
        }
        WorkState state = apply(WorkState.EMPTY, task);
        return new Subtask(
                title, state.goal(), state.constraints(), state.todos(), state.openQuestions(), state.variables());
    }

    private static List<Todo> todos(String name, JsonNode list) {
        return each(name, list, WorkStateParser::todo).stream()
                .filter(todo -> !todo.content().isEmpty())
                .toList();
    }

    /**
     * Reads a todo. It also accepts the statuses "in_progress" and "completed", which agents copy from their host's own
     * todo list.
     */
    private static Todo todo(String name, JsonNode todo) {
        if (!todo.isObject()) {
            return new Todo(text(name, todo), Todo.Status.PENDING, false);
        }
        Todo.Status status =
                switch (field(todo, "status", "pending", WorkStateParser::text).toLowerCase(Locale.ROOT)) {
                    case "pending", "in_progress" -> Todo.Status.PENDING;
                    case "done", "completed" -> Todo.Status.DONE;
                    default -> throw invalid(name + ".status", "pending or done");
                };
        return new Todo(text(name + ".content", todo.path("content")), status, false);
    }

    private static Map<String, String> variables(Map<String, String> old, JsonNode changes) {
        if (!changes.isObject() && !changes.isMissingNode() && !changes.isNull()) {
            throw invalid("variables", "an object of strings");
        }
        Map<String, String> merged = new LinkedHashMap<>(old);
        changes.forEachEntry((name, value) -> {
            if (value.isNull()) {
                merged.remove(name);
            } else {
                merged.put(name, text("Each value in variables", value));
            }
        });
        return merged;
    }

    private static List<String> texts(String name, JsonNode list) {
        return each(name, list, WorkStateParser::text).stream()
                .filter(text -> !text.isEmpty())
                .distinct()
                .toList();
    }

    private static <T> List<T> each(String name, JsonNode list, BiFunction<String, JsonNode, T> reader) {
        if (!list.isArray()) {
            throw invalid(name, "an array");
        }
        List<T> items = new ArrayList<>();
        list.forEach(item -> items.add(reader.apply(name + "[" + items.size() + "]", item)));
        return items;
    }

    private static String text(String name, JsonNode value) {
        if (!value.isValueNode() || value.isNull()) {
            throw invalid(name, "a string");
        }
        return value.asText();
    }

    private static CairnException invalid(String name, String shape) {
        return CairnException.invalid("invalid_field", name + " must be " + shape + ".");
    }
}
