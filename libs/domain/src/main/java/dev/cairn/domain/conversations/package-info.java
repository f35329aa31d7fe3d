/**
 * Archiving, indexing, reading, sealing and purging turns. It may use the capabilities that docs/architecture.md
 * lists before it.
 */
package dev.cairn.domain.conversations;
