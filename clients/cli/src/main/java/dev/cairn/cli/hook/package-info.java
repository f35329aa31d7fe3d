/**
 * Answers the events of agent hosts. A hook always exits with 0, and prints no more text than the hosts accept.
 *
 * <ul>
 *   <li>Kimi Code, Gemini CLI and opencode get the session-start context with their first prompt. Any host that
 *       missed that context, or lost it in a compaction, gets it with the next prompt.
 *   <li>Sub-agents' events are ignored, apart from their tool calls.
 *   <li>Claude Code and Codex report tool calls to the running {@code cairn mcp} process through {@code mcp_tool}
 *       hooks, which Claude Code has from version 2.1.118. Gemini CLI and opencode reach that process with {@code curl}
 *       and a Unix socket, so on Windows they have no hooks on tool calls.
 *   <li>Gemini CLI does not say when it compacts by itself, so that is read from its log. Cursor's events carry no
 *       tool output.
 *   <li>The server cannot see a checkout, so it lists the files that its text for the agent mentions. The hook asks
 *       git whether those files have changed since they were mentioned.
 * </ul>
 */
package dev.cairn.cli.hook;
