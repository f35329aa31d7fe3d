package dev.cairn.core.erasure;

import java.time.Instant;

/** The newest turn and memory version at the time of a preview. Confirming the preview spares whatever came later. */
public record PreviewCutoff(long turnId, long versionId, Instant at) {}
