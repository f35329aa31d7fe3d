package dev.cairn.search.index;

/** A text's vector, with the model that it means something under. */
// The array is handed from the model to the database as it is; embeddings are never compared.
@SuppressWarnings("ArrayRecordComponent")
public record Embedding(String model, float[] vector) {}
