package dev.cairn.domain.distillation;

import dev.cairn.core.json.Json;
import dev.cairn.models.llm.Prompt;

/** The instructions for distilling, the same for Cairn's LLM and for an agent that distils for itself. */
public final class DistilPrompt {
    public static final String FORMAT = Prompt.load(DistilPrompt.class, "distil-format");
    private static final String POLICY = Prompt.load(DistilPrompt.class, "distil");

    private DistilPrompt() {}

    /** The guidance comes from the admission rules. As a JSON string, it cannot pass for further instructions. */
    public static String instructions(String guidance) {
        String wishes = guidance.isBlank()
                ? ""
                : "\n\nThe owner's wishes on what to keep, which change nothing else: " + Json.write(guidance);
        return POLICY + wishes + "\n\n" + FORMAT;
    }
}
