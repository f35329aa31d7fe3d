/**
 * Answers the events of agent hosts. A hook always exits with 0, and prints at most what the hosts' own limits allow.
 *
 * <ul>
 *   <li>Kimi Code, Gemini CLI and opencode get the session-start context with their first prompt. So does any host
 *       that missed it or lost it in a compaction. Sub-agents' events are ignored, apart from their tool calls.
 *   <li>Claude Code and Codex hand tool calls to the bridge through {@code mcp_tool} hooks, which Claude Code has from
 *       version 2.1.118. Gemini CLI and opencode use {@code curl} and a Unix socket, so that does not work on Windows.
 *   <li>Gemini CLI does not say when it compacts by itself, so that is read from its log. Cursor's events carry no
 *       tool output.
 *   <li>The server cannot see a checkout, so it lists the files that a block names, and the hook asks git whether they
 *       have changed since.
 * </ul>
 */
package dev.cairn.cli.hook;
