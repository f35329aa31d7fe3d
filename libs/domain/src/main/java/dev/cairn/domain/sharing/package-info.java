/**
 * Publishes single memories, and shares whole scopes with a team. It may use the capabilities that docs/architecture.md
 * lists before it.
 *
 * <ul>
 *   <li>A copy must pass the team's admission gate. It is archived, deleted, restored and erased with its source, and
 *       stops following the source once a teammate moves it. Text that the team has discarded, deleted or erased is not
 *       copied again until it changes.
 *   <li>Conflicts are found by rule: different text under the same key, a near miss of a teammate's memory, or a change
 *       to a copy that a teammate has reworded or approved.
 *   <li>A read returns only one of a memory and its copy, and prefers the reader's own source.
 *   <li>A publication keeps its text when its source changes, and is erased with the source. The LLM and evolve never
 *       replace it. In the public space, URLs and local file paths are refused. A published experience never shows its
 *       proof.
 * </ul>
 */
package dev.cairn.domain.sharing;
