/**
 * Publishes single memories, and shares whole scopes with a team. It may use the capabilities that docs/architecture.md
 * lists before it.
 *
 * <ul>
 *   <li>A copy must pass the team's admission gate. It is archived, deleted, restored and erased with its source, and
 *       stops following the source once a teammate moves it. Text that the team has discarded, deleted or erased is not
 *       copied again until it changes.
 *   <li>Conflicts are found without an LLM. A copy conflicts if a team memory has its key and a different text, or
 *       resembles it but differs in a number, name or negation. It also conflicts if its source changes after a
 *       teammate has reworded or approved the copy.
 *   <li>A read returns only one of a memory and its copy, and prefers the reader's own source.
 *   <li>A publication keeps its text when its source changes, and is erased with the source. Neither the LLM nor
 *       Cairn's automatic improvements (evolve) ever replace it. In the public space, URLs and local file paths are
 *       refused. A published experience never shows its proof.
 * </ul>
 */
package dev.cairn.domain.sharing;
