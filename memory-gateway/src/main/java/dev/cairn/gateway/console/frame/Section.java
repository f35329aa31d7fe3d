package dev.cairn.gateway.console.frame;

import dev.cairn.core.text.Labelled;

/** The navigation, in order. A section's label names its path, its icon and its message files. */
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
}
