package dev.cairn.core.experience;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Describes how a problem was solved, as recorded in an experience. Conditions are in lower case, and a text that was
 * not given is empty.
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
