package dev.cairn.models.embedding;

/**
 * Where unrelated text ends under one model. Each model spreads its cosines differently, so this is measured.
 *
 * @param cosine a query whose best match among a hundred texts is less similar than this is about something else
 */
public record RelevanceFloor(double cosine) {}
