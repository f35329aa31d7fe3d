/**
 * Export, import and notes files. It may use the capabilities that docs/architecture.md lists before it.
 */
package dev.cairn.domain.transfer;
