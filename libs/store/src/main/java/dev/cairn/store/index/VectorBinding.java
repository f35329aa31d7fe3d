package dev.cairn.store.index;

import org.jdbi.v3.core.argument.Argument;

/** Binds vectors as {@code real[]}, which the driver sends in binary; printing each number would cost more than a scan. */
final class VectorBinding {
    private VectorBinding() {}

    static Argument argument(float[] vector) {
        return (position, statement, context) -> statement.setObject(position, vector);
    }
}
