package dev.cairn.domain.spi;

/**
 * Which space is exported, and for whom.
 *
 * @param forReading whether a person will read it, who needs only the latest state of a task
 */
public record ExportRequest(long spaceId, long userId, boolean forReading) {}
