/**
 * Recorded methods, and the proof that they work. It may use the capabilities that docs/architecture.md lists before
 * it.
 */
package dev.cairn.domain.experience;
