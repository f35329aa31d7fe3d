/**
 * Export, import and notes files. It may use the capabilities that docs/architecture.md lists before it.
 *
 * <ul>
 *   <li>An export is read a page at a time, so it may hold some of what is written meanwhile. {@code ExportCatalogue}
 *       names what it leaves out.
 *   <li>An import is redacted and staged in chunks, and accepted with the last one. Under an agent's token, every
 *       version passes the gate and no decision stays a person's. Imported rules never replace a space's own. Evidence
 *       and proofs are checked again.
 *   <li>After an erasure, a space takes nothing new from its own older exports. An erased memory that arrives in
 *       another space's export for the first time cannot be recognised.
 *   <li>A notes file is known by its project and path. Text without a path is taken for a new edition of the file with
 *       which it shares most. A note that was also saved or reworded by hand stays when it leaves the file.
 * </ul>
 */
package dev.cairn.domain.transfer;
