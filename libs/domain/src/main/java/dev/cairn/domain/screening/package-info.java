/** Decides which claims may become memories, and stores each space's admission rules. It uses no other capability. */
package dev.cairn.domain.screening;
