package dev.cairn.evals.faults;

import org.jspecify.annotations.Nullable;

/** Records a write that Cairn answered with success, and the id of its job, which is null for an edit. */
record AcknowledgedWrite(ClientWrite write, @Nullable String jobId) {}
