/**
 * Export, import and notes files. It may use the capabilities that docs/architecture.md lists before it.
 *
 * <ul>
 *   <li>An export is read a page at a time, so it may hold some of what is written meanwhile. {@code ExportCatalogue}
 *       names what it leaves out.
 *   <li>An import is redacted and staged in chunks, and accepted with the last one. Under an agent's token, every
 *       version is screened, and none counts as decided by a person. Imported rules never replace a space's own.
 *       Evidence and proofs are checked again.
 *   <li>After an erasure, a space imports no new item from its own older exports. An erased memory that arrives in
 *       another space's export for the first time cannot be recognised.
 *   <li>A notes file is known by its project and path. Text without a path is treated as a new version of the file with
 *       which it shares the most notes. A note that was also saved or reworded by hand is kept when it is removed from
 *       the file.
 * </ul>
 */
package dev.cairn.domain.transfer;
