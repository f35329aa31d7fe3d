/**
 * Queuing, finding and retrying a caller's jobs; idempotency keys. It uses no other capability.
 */
package dev.cairn.domain.jobs;
