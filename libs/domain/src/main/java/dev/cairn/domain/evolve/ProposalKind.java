package dev.cairn.domain.evolve;

import dev.cairn.core.text.Labelled;

/** The kinds of change that an evolve run can propose, each with a description of its effect. */
public enum ProposalKind implements Labelled {
    MERGE("One memory stays and gains the others' evidence. The others are archived."),
    FLAG("A review item asks a person. The memory stays as it is meanwhile."),
    RECHECK("The memory counts as verified today."),
    LOWER("Its confidence drops to low, so it ranks behind memories that are in use."),
    ARCHIVE("It leaves search and context, and stays in the history."),
    INDUCE("A candidate that cites its sources waits for review. It is not served until it is approved."),
    SESSION_SUMMARY("The summary is served in context, in place of the session's last one."),
    PROJECT_SUMMARY("The summary is served in context, in place of the project's last one.");

    private final String effect;

    ProposalKind(String effect) {
        this.effect = effect;
    }

    public String effect() {
        return effect;
    }

    public boolean isSummary() {
        return this == SESSION_SUMMARY || this == PROJECT_SUMMARY;
    }

    public boolean writesText() {
        return this == INDUCE || isSummary();
    }

    /** Returns whether proposals of this kind are made because a memory is old and has never been used. */
    public boolean isAgeing() {
        return this == LOWER || this == ARCHIVE;
    }
}
