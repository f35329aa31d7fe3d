package dev.cairn.gateway.mcp;

import dev.cairn.store.jobs.Job;
import java.util.function.Function;

/** A tool's result that waits a few seconds for a job. {@code reply} gets the job as it then stands, ended or not. */
public record AwaitedJob(Job job, Function<Job, Object> reply) {}
