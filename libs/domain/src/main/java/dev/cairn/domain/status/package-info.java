/**
 * Reports how much each space holds, how many jobs wait, and which parts of the server are degraded. It also lists
 * scopes and their conversations. It may use the capabilities that docs/architecture.md lists before it.
 */
package dev.cairn.domain.status;
