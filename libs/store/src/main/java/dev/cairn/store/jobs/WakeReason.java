package dev.cairn.store.jobs;

import dev.cairn.core.text.Labelled;

/** Why a slot looked for the job that it claimed: a message, its timer, or having just finished another. */
public enum WakeReason implements Labelled {
    BROKER,
    POLL,
    BACKLOG
}
