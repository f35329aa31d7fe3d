package dev.cairn.domain.spi;

/**
 * Which space is exported, and for whom.
 *
 * @param forReading whether a person will read it, who needs only the latest state of a task
 * @param byPerson false for an agent, which is not given what the gate withholds
 */
public record ExportRequest(long spaceId, long userId, boolean forReading, boolean byPerson) {}
