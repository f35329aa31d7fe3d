/**
 * Writes, edits, ends and shows memories, queues doubtful ones for review, and applies the answers. It may use the
 * capabilities that docs/architecture.md lists before it.
 *
 * <ul>
 *   <li>A write to an existing key keeps any kind, tier, importance, tags and expiry that it leaves out. Writes with
 *       different keys, or different metadata, are never merged when they are stored.
 *   <li>The current version is chosen by its validity period, and then by the order in which writes were accepted.
 *   <li>A superseded memory is archived as of its successor's start. A rejected write supersedes nothing, and a write
 *       that waits for review supersedes only when it is approved.
 *   <li>While a memory is deleted, the passages that it quotes are left out of search and are not distilled again.
 *   <li>Feedback moves confidence one step. Negative feedback at the lowest step sends the memory to review.
 * </ul>
 */
package dev.cairn.domain.memories;
