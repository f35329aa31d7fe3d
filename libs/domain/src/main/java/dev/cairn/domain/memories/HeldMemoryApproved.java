package dev.cairn.domain.memories;

import dev.cairn.core.identity.Actor;
import dev.cairn.core.memory.Memory;

/**
 * A CDI event, fired inside the transaction when a memory that was held for review has been approved. The memory has
 * not been checked for conflicts with similar memories yet.
 */
public record HeldMemoryApproved(Memory memory, Actor actor) {}
