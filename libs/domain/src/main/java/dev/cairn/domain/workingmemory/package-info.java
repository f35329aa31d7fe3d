/**
 * Scratch state, episode cards, decisions parked for a person. It may use the capabilities that docs/architecture.md
 * lists before it.
 *
 * <ul>
 *   <li>Working memory is an agent's scratch state. It is private to its user, even in a team space. An entry that
 *       looks like a planted instruction is stored, but left out of the text block that agents get. A named session's
 *       state is dropped after 90 idle days.
 *   <li>A session cannot end while it has open todos, unless the end is forced. Inherited todos and subtasks' todos do
 *       not count.
 *   <li>An episode card summarises a conversation before its host compacts it. Text patterns pick the sentences that
 *       hold identifiers, numbers, paths, errors or decisions. An LLM may word the card instead, but may add no
 *       identifier or number that was never said.
 *   <li>A confirmation is a question that an agent leaves for a person. Its first answer is final, and Cairn records
 *       the answer without acting on it.
 * </ul>
 */
package dev.cairn.domain.workingmemory;
