/**
 * Hands a user's distilling, reconciling and summarising to that user's machine, which answers with an agent host's
 * model. It starts the jobs of {@code distillation} and {@code evolve}, and {@code llm} stores their prompts.
 *
 * <p>A job that needs an answer stores its prompt and releases its worker thread. Prompts and answers are encrypted
 * like the archive, and any erasure or purge in their space deletes them. If a machine takes a prompt and does not
 * answer in ten minutes, another may take it. Conversations more than a day old start only while under half of the
 * day's calls are used, and conversations of an application's end users are never sent.
 */
package dev.cairn.domain.ownmodel;
