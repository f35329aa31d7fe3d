package dev.cairn.domain.memories;

import dev.cairn.core.identity.Actor;
import dev.cairn.core.memory.Memory;

/**
 * A CDI event, fired inside the transaction: a claim was approved in review, and has not been compared with similar
 * memories yet.
 */
public record ClaimApproved(Memory memory, Actor actor) {}
