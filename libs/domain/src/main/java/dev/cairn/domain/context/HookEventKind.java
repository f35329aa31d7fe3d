package dev.cairn.domain.context;

import dev.cairn.core.text.Labelled;

/** The event at which a hook added text to an agent's context: the start of a session, a prompt, or a tool call. */
public enum HookEventKind implements Labelled {
    START,
    PROMPT,
    ACTION
}
