/**
 * Queuing, finding and retrying a caller's jobs; idempotency keys. It uses no other capability.
 *
 * <p>Finished jobs are pruned after the retention time. A job that failed in the fast lane (the threads that write and
 * index) is kept, because its caller was told that the write was accepted.
 *
 * <p>If two workers die during the same step of a job, the next worker runs that step alone, to learn whether this job
 * is the cause. If that worker dies too, the job fails.
 *
 * <p>A reply that is stored for an idempotency key leaves out new tokens, secrets and quoted evidence.
 */
package dev.cairn.domain.jobs;
