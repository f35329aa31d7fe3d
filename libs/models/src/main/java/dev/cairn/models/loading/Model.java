package dev.cairn.models.loading;

/** An embedding or reranking model, which is slow to load and may hold native memory. */
public interface Model extends AutoCloseable {
    /**
     * Frees the model. Only the code that loaded it may call this. Running calls finish first, and later calls fail.
     */
    @Override
    void close();
}
