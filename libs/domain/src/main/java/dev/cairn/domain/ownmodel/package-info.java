/**
 * Hands a user's distilling, reconciling and summaries to that user's own machine, which answers through an agent host's
 * model. It starts the jobs of {@code distillation} and {@code evolve}; {@code llm} keeps their questions.
 *
 * <p>A job that needs an answer stores its prompt and gives up its slot. Prompts and answers are sealed with the
 * archive, and any erasure or purge in their space deletes them. If a machine takes a prompt and stays silent for ten
 * minutes, another may take it. Conversations more than a day old start only while under half of the day's calls are
 * spent, and those of an application's end users are never taken.
 */
package dev.cairn.domain.ownmodel;
