package dev.cairn.domain.experience;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.experience.ExperienceMethod;
import dev.cairn.core.experience.OutcomeStatement;
import dev.cairn.core.json.Json;
import dev.cairn.domain.experience.ExperienceRequests.ExperienceCase;
import dev.cairn.domain.experience.ExperienceRequests.OutcomeEvidence;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.screening.AgentTextValidator;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Checks and redacts the requests that record an experience (a method for solving a problem) or report on one. */
@Singleton
public class ExperienceRequestParser {

    static final String CURRENT_TASK = "current";

    private static final int PROBLEM_CHARS = 400;
    private static final int PROSE_CHARS = 2000;
    private static final int ENTRY_CHARS = 500;
    private static final int NAME_CHARS = 200;
    private static final int MAX_ENTRIES = 15;
    private static final int MAX_CONDITIONS = 20;

    private final AgentTextValidator text;

    ExperienceRequestParser(AgentTextValidator text) {
        this.text = text;
    }

    ExperienceMethod method(ExperienceCase given) {
        List<String> steps = text.readAll("steps", given.steps(), MAX_ENTRIES, ENTRY_CHARS);
        if (steps.isEmpty()) {
            throw CairnException.invalid("missing_field", "case.steps needs at least one step.");
        }
        return new ExperienceMethod(
                FieldChecks.required("case.problem", text.read("problem", given.problem(), PROBLEM_CHARS)),
                conditions("conditions", given.conditions()),
                steps,
                text.read("rationale", given.rationale(), PROSE_CHARS),
                text.read("result", given.result(), PROSE_CHARS),
                text.readAll("applicability", given.applicability(), MAX_ENTRIES, ENTRY_CHARS),
                text.readAll("exclusions", given.exclusions(), MAX_ENTRIES, ENTRY_CHARS),
                Boolean.TRUE.equals(given.transferable()),
                given.parentExperienceId());
    }

    /** Checks and redacts an imported method as if it came in a request, and drops its link to a parent experience. */
    public ExperienceMethod checked(ExperienceMethod method) {
        return method(Json.read(Json.tree(method), ExperienceCase.class)).withParent(null);
    }

    public OutcomeStatement checked(OutcomeStatement statement) {
        return statement(Json.read(Json.tree(statement), OutcomeEvidence.class));
    }

    OutcomeStatement statement(OutcomeEvidence given) {
        String task = name("task_id", given.taskId());

        return new OutcomeStatement(
                task.isEmpty() ? CURRENT_TASK : task,
                given.outcome(),
                given.level(),
                conditions("conditions", given.conditions()),
                text.read("note", given.note(), PROSE_CHARS));
    }

    /** Returns the quote, redacted in the same way as the archive so that it matches the stored turn. */
    String quote(OutcomeEvidence given) {
        return text.read("quote", given.quote(), PROSE_CHARS);
    }

    String name(String field, @Nullable String given) {
        return text.read(field, given, NAME_CHARS);
    }

    /**
     * Returns the conditions sorted and in lower case. Each value is redacted together with its name, since only the
     * name may show that it is a secret.
     */
    public Map<String, String> conditions(String field, @Nullable Map<String, @Nullable String> given) {
        Map<String, String> conditions = new TreeMap<>();
        if (given == null) {
            return conditions;
        }
        if (given.size() > MAX_CONDITIONS) {
            throw CairnException.invalid(
                    "content_rejected", field + " may have at most " + MAX_CONDITIONS + " entries.");
        }
        given.forEach((name, value) -> {
            String pair = text.read(
                            field, name + "=" + FieldChecks.required("each value of " + field, value), ENTRY_CHARS)
                    .toLowerCase(Locale.ROOT);
            int equals = pair.indexOf('=');
            conditions.put(
                    pair.substring(0, Math.max(equals, 0)).strip(),
                    pair.substring(equals + 1).strip());
        });
        return conditions;
    }
}
