/**
 * Queuing, finding and retrying a caller's jobs; idempotency keys. It uses no other capability.
 *
 * <p>Finished jobs are pruned after the retention time. A job that failed in the fast lane is kept, because its write
 * was acknowledged. If a worker dies twice during one step, the step runs alone in its process, and after a third death
 * the job fails. A stored reply leaves out new tokens, secrets and quoted evidence.
 */
package dev.cairn.domain.jobs;
