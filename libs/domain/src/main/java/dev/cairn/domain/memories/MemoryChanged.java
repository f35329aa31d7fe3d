package dev.cairn.domain.memories;

import dev.cairn.core.identity.Actor;
import dev.cairn.core.memory.Memory;

/** A CDI event, fired inside the transaction when an active memory's text is replaced or the memory ends. */
public record MemoryChanged(Memory before, Memory after, Actor actor) {}
