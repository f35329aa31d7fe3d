/**
 * Proposing, checking, promoting and rolling back improvements to a scope. It may use the capabilities that
 * docs/architecture.md lists before it.
 *
 * <ul>
 *   <li>Runs. The runs of one space take turns, in short steps, so a dead worker loses one step. Only new and changed
 *       memories are compared, with what their rarest words find, so texts that share less than half their words are
 *       never paired.
 *   <li>Merging. Texts that only restate each other are merged by rule. Close texts in other words go to the LLM, or
 *       else to a person. Memories stay apart if their expiry, day or details differ. The memory that stays gains the
 *       others' evidence, but not their tags.
 *   <li>Flags. A near miss differs in exactly one place. A memory with three or more such rivals is taken for an entry
 *       of a list, and left alone.
 *   <li>Shared and published copies follow their source, so they are neither aged nor compared.
 *   <li>Checks. A proposal is applied under a savepoint. Probes made from its memories, and some of the scope's recent
 *       queries, are replayed through the real search; none of their first 10 hits may drop below the 12th place.
 *       A query searches the whole scope, and a probe only the entries that share its rarest words.
 *   <li>Rollback. Snapshots hold ids and versions and no text, so a rollback cannot bring erased words back. What was
 *       rejected or rolled back is not proposed again for the same versions.
 *   <li>Summaries. Each of the latest 20 sessions gets one, and each project one more. They leave out tool output and
 *       hidden words, and are always written from their sources and never from an older summary. LLM text with a
 *       figure that its sources lack is dropped.
 * </ul>
 */
package dev.cairn.domain.evolve;
