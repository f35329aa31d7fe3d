package dev.cairn.models.loading;

/** Something that is slow to load and may hold native memory. */
public interface Model extends AutoCloseable {
    String name();

    /** For whoever loaded the model. Calls in flight finish first; later ones fail. */
    @Override
    void close();
}
