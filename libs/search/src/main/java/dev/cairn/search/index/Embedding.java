package dev.cairn.search.index;

/** A text's vector, with the name of the model that made it. */
// The array is handed from the model to the database as it is; embeddings are never compared.
@SuppressWarnings("ArrayRecordComponent")
public record Embedding(String model, float[] vector) {}
