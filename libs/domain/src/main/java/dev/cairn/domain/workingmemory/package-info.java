/**
 * Scratch state, episode cards, decisions parked for a person. It may use the capabilities that docs/architecture.md
 * lists before it.
 *
 * <ul>
 *   <li>Working memory is one user's, also in a team space. An entry that reads as a planted instruction is stored,
 *       but left out of the block. A named session's state is dropped after 90 idle days.
 *   <li>A session's own open todos veto its end unless it is forced. Inherited todos and those of subtasks do not.
 *   <li>An episode card is made by rule from the sentences that hold identifiers, numbers, paths, errors or decisions.
 *       An LLM may word it instead, but may add no name or number that was never said.
 *   <li>The first answer to a parked decision stands, and Cairn only records it.
 * </ul>
 */
package dev.cairn.domain.workingmemory;
