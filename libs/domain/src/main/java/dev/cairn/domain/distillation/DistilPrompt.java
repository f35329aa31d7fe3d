package dev.cairn.domain.distillation;

import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import dev.cairn.models.llm.Prompt;
import java.util.ArrayList;
import java.util.List;

/** Builds the distillation prompt, which is the same for Cairn's LLM and for an agent that distils for itself. */
public final class DistilPrompt {
    public static final String FORMAT = Prompt.load(DistilPrompt.class, "distil-format");
    private static final String POLICY = Prompt.load(DistilPrompt.class, "distil");

    private DistilPrompt() {}

    /**
     * Formats the prompt's lines that name the project and its memory keys. The values are quoted as JSON, so that the
     * model cannot mistake them for a turn.
     */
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

    /**
     * Builds the instructions. {@code guidance} is the space owner's text on what to keep. It is quoted as JSON, so
     * that the model cannot mistake it for Cairn's own instructions.
     */
    public static String instructions(String guidance) {
        String wishes = guidance.isBlank()
                ? ""
                : "\n\nThe owner's wishes on what to keep, which change nothing else: " + Json.write(guidance);
        return POLICY + wishes + "\n\n" + FORMAT;
    }
}
