package dev.cairn.core.erasure;

import java.time.Instant;

/** Records the newest turn and memory version when an erasure was previewed. Confirming it leaves newer data alone. */
public record PreviewCutoff(long turnId, long versionId, Instant at) {}
