package dev.cairn.domain.memories;

import dev.cairn.core.identity.Actor;
import dev.cairn.core.memory.Memory;

/** A CDI event, fired inside the transaction: a held claim has become active, and has met none of its neighbours yet. */
public record ClaimApproved(Memory memory, Actor actor) {}
