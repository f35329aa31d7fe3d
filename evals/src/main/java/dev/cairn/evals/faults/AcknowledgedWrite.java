package dev.cairn.evals.faults;

import org.jspecify.annotations.Nullable;

/** A write that Cairn answered with success. An edit has no job. */
record AcknowledgedWrite(ClientWrite write, @Nullable String jobId) {}
