/**
 * Reads the logs of agent hosts, and plain conversations, as turns with stable ids.
 *
 * <ul>
 *   <li>A log is read a line at a time. A half-written last line is left for the next reading.
 *   <li>The turns that a fork inherited belong to its parent, and are read from the fork only if the parent is gone.
 *       Of a log with branches, the one that ends last is kept.
 *   <li>A tool call's arguments are dropped, apart from the one line that says what it did.
 *   <li>A time that could be read two ways, such as 01/02/2026, is an error in a plain file and a warning in a host's
 *       log.
 * </ul>
 */
package dev.cairn.formats.transcript;
