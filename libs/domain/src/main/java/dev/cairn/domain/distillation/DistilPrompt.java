package dev.cairn.domain.distillation;

import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import dev.cairn.models.llm.Prompt;
import java.util.ArrayList;
import java.util.List;

/** The instructions for distilling, the same for Cairn's LLM and for an agent that distils for itself. */
public final class DistilPrompt {
    public static final String FORMAT = Prompt.load(DistilPrompt.class, "distil-format");
    private static final String POLICY = Prompt.load(DistilPrompt.class, "distil");

    private DistilPrompt() {}

    /** The lines that name the project and its keys. As JSON strings, they cannot pass for a turn. */
    static String project(Scope scope, List<String> keys, int maxKeyChars) {
        List<String> shown = new ArrayList<>();
        int chars = 0;
        for (String key : keys) {
            chars += key.length();
            if (chars <= maxKeyChars) {
                shown.add(key);
            }
        }
        return (scope.isGlobal() ? "" : "[project] " + Json.write(scope.name()) + "\n")
                + (shown.isEmpty() ? "" : "[keys] " + Json.write(shown) + "\n");
    }

    /** The guidance comes from the admission rules. As a JSON string, it cannot pass for further instructions. */
    public static String instructions(String guidance) {
        String wishes = guidance.isBlank()
                ? ""
                : "\n\nThe owner's wishes on what to keep, which change nothing else: " + Json.write(guidance);
        return POLICY + wishes + "\n\n" + FORMAT;
    }
}
