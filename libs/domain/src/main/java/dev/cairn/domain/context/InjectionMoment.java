package dev.cairn.domain.context;

import dev.cairn.core.text.Labelled;

/** When a hook gave something to an agent: at the start of a session, with a prompt, or with a tool call. */
public enum InjectionMoment implements Labelled {
    START,
    PROMPT,
    ACTION
}
