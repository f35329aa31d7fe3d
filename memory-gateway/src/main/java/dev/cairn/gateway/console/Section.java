package dev.cairn.gateway.console;

import dev.cairn.core.text.Labelled;
import java.util.Arrays;
import java.util.Optional;

/** The sections of the navigation, in order. A section's lower-case name is also its path and its icon. */
public enum Section implements Labelled {
    OVERVIEW,
    SEARCH,
    MEMORIES,
    REVIEW,
    CONVERSATIONS,
    PROJECTS,
    EVOLVE,
    JOBS,
    SETTINGS;

    public String path() {
        return this == OVERVIEW ? "/" : "/" + label();
    }

    /** Returns the second key of the keyboard shortcut that opens the section; the first is {@code g}. */
    public String shortcut() {
        return switch (this) {
            case OVERVIEW -> "h";
            case SETTINGS -> ",";
            default -> label().substring(0, 1);
        };
    }

    static Optional<Section> holding(String path) {
        return Arrays.stream(values())
                .filter(section ->
                        path.equals(section.path()) || (section != OVERVIEW && path.startsWith(section.path() + "/")))
                .findFirst();
    }
}
