/**
 * Scratch state, episode cards, decisions parked for a person. It may use the capabilities that docs/architecture.md
 * lists before it.
 */
package dev.cairn.domain.workingmemory;
