package dev.cairn.store.index;

/** A model that has vectors in the index. */
public record EmbeddingModel(int id, String name, int dimension) {}
