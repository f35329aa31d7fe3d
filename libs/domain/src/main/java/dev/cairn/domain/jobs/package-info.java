/**
 * Queuing, finding and retrying a caller's jobs; idempotency keys. It uses no other capability.
 *
 * <p>Finished jobs are pruned after the retention time. A job that failed in the fast lane (the threads that write and
 * index) is kept, because its caller was told that the write was accepted. If a worker dies twice during one step of a
 * job, that step next runs with no other job in its process. After a third death the job fails. A reply that is stored
 * for an idempotency key leaves out new tokens, secrets and quoted evidence.
 */
package dev.cairn.domain.jobs;
