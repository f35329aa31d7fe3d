package dev.cairn.search.analysis;

import dev.cairn.core.experience.ExperienceMethod;
import java.util.Set;

/** Extracts the search terms of a {@link Method}, which is a recorded way to solve a problem. */
public final class ExperienceTerms {
    private ExperienceTerms() {}

    public static Set<String> of(ExperienceMethod method) {
        return TopicTerms.of(String.join(
                        "\n",
                        method.problem(),
                        String.join("\n", method.applicability()),
                        String.join("\n", method.steps()),
                        method.rationale(),
                        method.result()))
                .all();
    }
}
