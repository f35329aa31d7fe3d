package dev.cairn.evals.faults;

import org.jspecify.annotations.Nullable;

/** A write that Cairn answered with success. An edit has no job. */
record Acknowledged(Write write, @Nullable String jobId) {}
