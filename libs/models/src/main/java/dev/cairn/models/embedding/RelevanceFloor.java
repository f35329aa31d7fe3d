package dev.cairn.models.embedding;

/**
 * The similarity below which text counts as unrelated. It is measured for each model, since each spreads its cosines
 * differently.
 *
 * @param cosine a query is off topic if its best match among a hundred texts is less similar than this
 */
public record RelevanceFloor(double cosine) {}
