/**
 * Hands a user's distilling, reconciling and summaries to that user's own machine, which answers through an agent host's
 * model. It starts the jobs of {@code distillation} and {@code evolve}; {@code llm} keeps their questions.
 */
package dev.cairn.domain.ownmodel;
