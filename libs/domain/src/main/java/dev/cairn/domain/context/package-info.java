/**
 * Builds what an agent is given (search results, openings and reminders), and accepts what hooks capture. It may use
 * the capabilities that docs/architecture.md lists before it.
 *
 * <ul>
 *   <li>The opening is made anew from the archive each time, so hidden and erased words never enter it. Saved memories
 *       go first, and leave about a third of the room to quotes. A statement comes with what the user said on its
 *       subject later, or not at all, and gives way to a memory that cites it. A session with several named speakers
 *       gives no statements.
 *   <li>A prompt brings turns only from the user's own space and the one that the token captures into, and never the
 *       conversation's own. A bare "go ahead" is read as the turn before it. Something counts as shown only once the
 *       hook has reported printing it whole.
 *   <li>A tool call brings at most three notes. Commands that only read bring no rule. Two errors are the same if
 *       their first lines are, apart from paths and numbers. The command and its output are not stored.
 *   <li>With no LLM, the agent is asked now and then to save its own state. The request comes with a prompt, because
 *       hosts prolong a turn whose stop hook prints.
 *   <li>{@code memory_surface} speaks only about an announced action that goes against a constraint, decision or
 *       preference. Its rules read English and Chinese, and know nothing of the world. An LLM that answers in time may
 *       pick among more memories.
 * </ul>
 */
package dev.cairn.domain.context;
