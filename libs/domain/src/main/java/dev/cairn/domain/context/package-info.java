/**
 * Builds the text that an agent is given (search results, the context at the start of a session, and reminders), and
 * accepts the turns that hooks capture. It may use the capabilities that docs/architecture.md lists before it.
 *
 * <ul>
 *   <li>The opening (the context given at a session's start) is rebuilt from the archive each time, so it never
 *       contains hidden or erased words. Saved memories come first, and leave about a third of the room for quotes. A
 *       statement (a sentence from a user's prompt) is quoted only together with what the user said on its subject
 *       later, and is left out if a memory cites it. No statements are quoted from a session with several named
 *       speakers.
 *   <li>The turns that are added to a prompt come only from the user's personal space and the token's default space,
 *       and never from the prompt's own conversation. If the prompt is a bare "go ahead", the turn before it is
 *       searched for instead. An item counts as shown only once the hook has reported that it printed the item in full.
 *   <li>A tool call gets at most three hints (remembered texts about its command, files or error). Commands that only
 *       read, such as ls or grep, are not looked up. Two errors count as the same if most of their words match, apart
 *       from paths and numbers. The command and its output are not stored.
 *   <li>If there is no LLM, the agent is asked now and then to save its decisions and unfinished work. The request is
 *       sent with a prompt, because hosts make the agent keep going if a stop hook prints anything.
 *   <li>Without an LLM, {@code memory_surface} returns a memory only if the message announces an action that goes
 *       against a constraint, decision or preference. It detects this with text patterns, which cover English and
 *       Chinese and use no general knowledge. An LLM that answers in time chooses among more memories.
 * </ul>
 */
package dev.cairn.domain.context;
