package dev.cairn.core.erasure;

import java.time.Instant;

/**
 * The ids of the newest turn and memory version at the time when an erasure was previewed. When the user confirms the
 * erasure, anything newer is left alone.
 */
public record PreviewCutoff(long turnId, long versionId, Instant at) {}
