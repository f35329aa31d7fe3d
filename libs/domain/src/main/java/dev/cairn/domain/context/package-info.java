/**
 * Builds what an agent is given (search results, openings and reminders), and accepts what hooks capture. It may use
 * the capabilities that docs/architecture.md lists before it.
 */
package dev.cairn.domain.context;
