/**
 * The gate that decides what may become a memory, and each space's admission rules. It uses no other capability.
 */
package dev.cairn.domain.screening;
