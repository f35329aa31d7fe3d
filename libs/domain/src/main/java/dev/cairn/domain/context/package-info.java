/**
 * What an agent is given: search, openings, prompts, reminders; what hooks capture. It may use the capabilities that
 * docs/architecture.md lists before it.
 */
package dev.cairn.domain.context;
