package dev.cairn.search.analysis;

import dev.cairn.core.experience.Method;
import java.util.Set;

/** The terms that an experience is found by. */
public final class ExperienceTerms {
    private ExperienceTerms() {}

    public static Set<String> of(Method method) {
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
