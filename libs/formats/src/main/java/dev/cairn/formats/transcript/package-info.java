/**
 * Reads the logs of agent hosts, and plain conversations, as turns with stable ids.
 *
 * <ul>
 *   <li>A log is read a line at a time. A half-written last line is left for the next reading.
 *   <li>A forked session's log starts with copies of its parent's turns. They are skipped, unless the parent's log is
 *       gone. If a log has several branches, only the branch that ends last is kept.
 *   <li>A tool call's arguments are dropped, apart from the one line that says what it did.
 *   <li>A time that could be read two ways, such as 01/02/2026, is an error in a plain file and a warning in a host's
 *       log.
 * </ul>
 */
package dev.cairn.formats.transcript;
