package dev.cairn.core.memory;

import dev.cairn.core.text.Labelled;
import java.util.Locale;

/** The type of a memory. */
public enum Kind implements Labelled {
    FACT,
    DECISION,
    PREFERENCE,
    CONSTRAINT,
    PROFILE,
    PROCEDURE,
    EPISODE,
    SUMMARY;

    /**
     * Parses a kind's name. It also accepts the names that MCP tools use in their {@code memory_type} and {@code
     * attribute} fields, such as "semantic".
     */
    public static Kind parse(String field, String label) {
        return switch (label.strip().toLowerCase(Locale.ROOT)) {
            case "semantic" -> FACT;
            case "procedural" -> PROCEDURE;
            case "episodic" -> EPISODE;
            case "user_profile" -> PROFILE;
            default -> Labelled.parse(Kind.class, field, label);
        };
    }

    /** Whether a memory of this kind tells an agent how to act. Showing only a part of such a memory could mislead. */
    public boolean isRule() {
        return this == CONSTRAINT || this == DECISION || this == PREFERENCE;
    }

    /** Returns this kind's name in the {@code memory_type} field of MCP tools. */
    public String memoryType() {
        return switch (this) {
            case FACT, DECISION, PREFERENCE, CONSTRAINT, SUMMARY -> "semantic";
            case PROFILE -> "profile";
            case PROCEDURE -> "procedural";
            case EPISODE -> "episodic";
        };
    }

    /** Returns this kind's name in the {@code attribute} field of MCP tools. */
    public String attribute() {
        return switch (this) {
            case FACT, PROCEDURE, EPISODE, SUMMARY -> "fact";
            case DECISION, PREFERENCE, CONSTRAINT -> label();
            case PROFILE -> "user_profile";
        };
    }
}
