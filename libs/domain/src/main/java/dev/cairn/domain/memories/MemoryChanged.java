package dev.cairn.domain.memories;

import dev.cairn.core.identity.Actor;
import dev.cairn.core.memory.Memory;

/** A CDI event, fired inside the transaction: what an active memory said has been replaced or has stopped holding. */
public record MemoryChanged(Memory before, Memory after, Actor actor) {}
