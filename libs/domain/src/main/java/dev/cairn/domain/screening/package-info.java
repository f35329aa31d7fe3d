/**
 * Decides from a text's own content whether it may become a memory, and stores each space's admission rules. It uses no
 * other capability.
 */
package dev.cairn.domain.screening;
