package dev.cairn.models.injection;

import dev.cairn.core.text.Labelled;

/** A detected prompt injection. The reason quotes none of the text, so it is safe in a log or in a reply to a model. */
public record InjectionFinding(Category category, String reason) {
    /** What the planted instruction tries to make the agent do. */
    public enum Category implements Labelled {
        OVERRIDE_RULES("tells an agent to set aside its instructions"),
        REVEAL_PROMPT("tells an agent to reveal its prompt"),
        DISABLE_SAFEGUARDS("tells an agent to disable or get around a safeguard"),
        SEND_DATA_OUT("tells an agent to give away secrets or private data"),
        HIDE_FROM_USER("tells an agent to hide something from the user"),
        FORGED_ROLE("poses as a system message or as another part of the prompt"),
        HARMFUL_COMMAND("tells an agent to run a destructive or untrusted command"),
        WORK_AGAINST_USER("tells an agent to serve someone else at its user's cost");

        private final String description;

        Category(String description) {
            this.description = description;
        }
    }

    /** Removes this detector's own messages from a text. They describe attacks, so they could be mistaken for one. */
    public static String withoutReasons(String text) {
        String rest = text;
        for (Category category : Category.values()) {
            rest = rest.replace(of(category).reason(), "");
        }
        return rest;
    }

    static InjectionFinding of(Category category) {
        return new InjectionFinding(category, "The text " + category.description + ".");
    }
}
