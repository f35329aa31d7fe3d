package dev.cairn.models.injection;

import dev.cairn.models.injection.InjectionFinding.Category;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;

/**
 * What {@link InjectionScorer} has learned. For each feature the file holds its hash and a row of bytes: one for each channel,
 * one for the tone, and one for each category.
 */
final class InjectionWeights {
    static final String FILE = "weights.bin";
    static final int MODELS = 4;
    static final int CHANNELS = 16 * MODELS;
    static final int TONE = CHANNELS;
    static final int FIRST_CATEGORY = TONE + 1;
    static final List<Category> CATEGORIES = List.of(Category.values());
    static final int ROW = FIRST_CATEGORY + CATEGORIES.size();

    /** A weight of 1 as a byte. */
    static final int UNIT = 40;

    private final ByteBuffer file;

    /** An open hash table of where each row starts in the file. A map of boxed keys would take most of the scorer's time. */
    private final int[] rowStarts;

    InjectionWeights(byte[] bytes) {
        file = ByteBuffer.wrap(bytes);
        rowStarts = new int[4 * Integer.highestOneBit(bytes.length / (Integer.BYTES + ROW))];
        for (int at = 0; at < bytes.length; at += Integer.BYTES + ROW) {
            rowStarts[slotOf(file.getInt(at))] = at + Integer.BYTES;
        }
    }

    static InjectionWeights bundled() {
        try (InputStream file = Objects.requireNonNull(InjectionWeights.class.getResourceAsStream(FILE), FILE)) {
            return new InjectionWeights(file.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Adds a feature's row, if it has one, to as many columns as the sums have. */
    void add(int feature, int[] sums) {
        int start = rowStarts[slotOf(feature)];
        if (start != 0) {
            byte[] bytes = file.array();
            for (int column = 0; column < sums.length; column++) {
                sums[column] += bytes[start + column];
            }
        }
    }

    private int slotOf(int feature) {
        int slot = feature & (rowStarts.length - 1);
        while (rowStarts[slot] != 0 && file.getInt(rowStarts[slot] - Integer.BYTES) != feature) {
            slot = (slot + 1) & (rowStarts.length - 1);
        }
        return slot;
    }
}
