package dev.cairn.store.jobs;

import dev.cairn.core.text.Labelled;

/**
 * A queue of jobs with worker threads of its own, so that jobs that wait for an LLM never delay those that make text
 * searchable.
 */
public enum Lane implements Labelled {
    FAST,
    SLOW,
    /** The evolve worker's jobs: proposing improvements to memories, applying them, and undoing them. */
    EVOLVE,
    /**
     * Calls to webhooks, kept apart so that they neither wait for an LLM nor delay other jobs. This lane shares the
     * slow lane's Kafka topic.
     */
    OUTBOUND
}
