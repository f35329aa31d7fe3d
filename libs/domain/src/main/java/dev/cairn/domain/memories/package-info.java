/**
 * Writing, editing, ending and showing memories; putting doubtful ones in the review queue and carrying out the
 * answers. It may use the capabilities that docs/architecture.md lists before it.
 *
 * <ul>
 *   <li>A write under a key keeps the kind, tier, importance, tags and expiry that it leaves out. Writes under
 *       different keys, or with different metadata, are never joined on the way in.
 *   <li>The current version is chosen by when it holds, and then by the order of acceptance.
 *   <li>A superseded memory is archived from the time its successor holds. A rejected write ends nothing, and one that
 *       waits for review does so when it is approved.
 *   <li>While a memory is deleted, the words that it quotes leave search and are not distilled again.
 *   <li>Feedback moves confidence one step. Negative feedback at the lowest step sends the memory to review.
 * </ul>
 */
package dev.cairn.domain.memories;
