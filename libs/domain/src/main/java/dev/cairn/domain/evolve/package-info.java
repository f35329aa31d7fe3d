/**
 * Proposes, checks, applies and rolls back improvements to a scope's memories. It may use the capabilities that
 * docs/architecture.md lists before it.
 *
 * <ul>
 *   <li>The runs of one space go one at a time, in short steps, so a dead worker loses one step. Only new and changed
 *       memories are examined. Each is compared with the results of a search for its rarest words, so texts that share
 *       less than half their words are never paired.
 *   <li>Texts that only restate each other are merged by rule. Similar texts in other words go to the LLM, or else to a
 *       person. Memories are not merged if their expiry, day or details differ. The memory that is kept gains the
 *       others' evidence, but not their tags.
 *   <li>A near miss, which differs from another memory in exactly one value, is flagged for review. A memory with three
 *       or more near misses is taken for an entry in a list, and is not flagged.
 *   <li>Shared and published copies follow their source, so they are never merged, or archived as unused.
 *   <li>A proposal is checked by applying it under a savepoint, and repeating some of the scope's recent queries and
 *       searches for its memories' own text (probes). None of the first 10 hits may drop below 12th place. A query
 *       searches the whole scope, and a probe only the entries that share its rarest words.
 *   <li>Snapshots contain ids and versions and no text, so a rollback cannot bring erased words back. A proposal that
 *       was rejected or rolled back is not made again for the same versions.
 *   <li>Each project and each of its latest 20 sessions gets a summary. Summaries leave out tool output and hidden
 *       text, and are written from their sources and never from an older summary. LLM text with a number that its
 *       sources lack is dropped.
 * </ul>
 */
package dev.cairn.domain.evolve;
