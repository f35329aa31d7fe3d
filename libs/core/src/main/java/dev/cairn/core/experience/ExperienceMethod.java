package dev.cairn.core.experience;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The method by which a problem was solved, as an agent records it for reuse (an "experience"). {@code conditions}
 * holds the circumstances in which it applied, in lower case. A text field that was not given is empty.
 */
public record ExperienceMethod(
        String problem,
        Map<String, String> conditions,
        List<String> steps,
        String rationale,
        String result,
        List<String> applicability,
        List<String> exclusions,
        boolean transferable,
        @Nullable Long parentExperienceId) {
    public ExperienceMethod withParent(@Nullable Long id) {
        return new ExperienceMethod(
                problem, conditions, steps, rationale, result, applicability, exclusions, transferable, id);
    }
}
