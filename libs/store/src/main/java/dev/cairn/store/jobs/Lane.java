package dev.cairn.store.jobs;

import dev.cairn.core.text.Labelled;

/** Jobs that may wait for an LLM have their own slots, so that they never hold up the ones that make text searchable. */
public enum Lane implements Labelled {
    FAST,
    SLOW,
    /** The evolve worker's: runs, promotions and rollbacks. */
    EVOLVE,
    /** Calls to webhooks, which neither wait for an LLM nor hold anything else up. It shares the slow lane's topic. */
    OUTBOUND
}
