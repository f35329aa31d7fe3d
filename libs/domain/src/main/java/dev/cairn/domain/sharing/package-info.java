/**
 * Publications, and scopes that are shared with a team. It may use the capabilities that docs/architecture.md lists
 * before it.
 */
package dev.cairn.domain.sharing;
