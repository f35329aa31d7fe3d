/**
 * Routine clean-up across the capabilities. It may use the capabilities that docs/architecture.md lists before it.
 */
package dev.cairn.domain.upkeep;
