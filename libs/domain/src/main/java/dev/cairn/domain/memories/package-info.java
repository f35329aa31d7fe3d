/**
 * Writing, editing, ending and showing memories; putting doubtful ones in the review queue and carrying out the
 * answers. It may use the capabilities that docs/architecture.md lists before it.
 */
package dev.cairn.domain.memories;
