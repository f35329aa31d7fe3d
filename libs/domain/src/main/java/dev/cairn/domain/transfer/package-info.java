/**
 * Export, import and notes files. It may use the capabilities that docs/architecture.md lists before it.
 *
 * <ul>
 *   <li>An export is read a page at a time, so it may hold some of what is written meanwhile. The test class
 *       {@code ExportCatalogue} lists the tables that it leaves out.
 *   <li>An uploaded file is redacted and stored in chunks, and its job is queued once the last chunk is stored. If an
 *       agent's token sent it, every version of a memory must pass the admission gate, and none counts as decided by a
 *       person. Imported admission rules never replace a space's own. The evidence for memories, and the proof that
 *       recorded methods work, are checked again.
 *   <li>After an erasure, a space imports no new item from its own older exports. But an erased memory can come back
 *       in another space's export, if this space has never imported it from there.
 *   <li>A notes file, such as CLAUDE.md, is known by its project and path. Text without a path is treated as a new
 *       version of the file with which it shares the most notes. Removing a note from the file ends its memory, unless
 *       someone also saved or reworded that memory by hand.
 * </ul>
 */
package dev.cairn.domain.transfer;
