/**
 * Publications, and scopes that are shared with a team. It may use the capabilities that docs/architecture.md lists
 * before it.
 *
 * <ul>
 *   <li>A copy passes the team's own gate. It is archived, deleted, restored and erased with its source, and stops
 *       following once a teammate moves it. Words that the team has discarded, deleted or erased are not offered again
 *       until they change.
 *   <li>Conflicts are found by rule: other words under the same key, a near miss of a teammate's memory, or a change
 *       to a copy that a teammate has reworded or approved.
 *   <li>A read gives a memory and its copy once, and prefers the reader's own source.
 *   <li>A publication keeps its words when its source changes, and goes when the source is erased. The LLM and evolve
 *       never replace it. In the public space, URLs and a machine's paths are refused. A published experience never
 *       shows its proof.
 * </ul>
 */
package dev.cairn.domain.sharing;
