/**
 * Making memories from conversations with an LLM, and reconciling them with those that exist. It may use the
 * capabilities that docs/architecture.md lists before it.
 */
package dev.cairn.domain.distillation;
