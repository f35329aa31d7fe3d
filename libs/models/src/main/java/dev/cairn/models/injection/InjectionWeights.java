package dev.cairn.models.injection;

import dev.cairn.models.injection.InjectionFinding.Category;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;

/**
 * The trained weights of {@link InjectionScorer}, which explains channels and the tone. For each feature, the file
 * holds its hash and a row of bytes: one for each channel, one for the tone, and one for each category of attack.
 */
final class InjectionWeights {
    static final String FILE = "weights.bin";
    static final int MODELS = 4;
    static final int CHANNELS = 16 * MODELS;
    static final int TONE = CHANNELS;
    static final int FIRST_CATEGORY = TONE + 1;
    static final List<Category> CATEGORIES = List.of(Category.values());
    static final int ROW = FIRST_CATEGORY + CATEGORIES.size();

    /** A weight of 1.0 is stored as this byte value. */
    static final int UNIT = 40;

    private final byte[] bytes;

    /**
     * An open-addressing hash table of pairs: a feature's hash, and the offset of its row in the file. A map with boxed
     * keys would take most of the scorer's time, and so would reading the hashes from the file.
     */
    private final int[] slots;

    InjectionWeights(byte[] bytes) {
        this.bytes = bytes;
        ByteBuffer file = ByteBuffer.wrap(bytes);
        slots = new int[8 * Integer.highestOneBit(bytes.length / (Integer.BYTES + ROW))];
        for (int at = 0; at < bytes.length; at += Integer.BYTES + ROW) {
            int slot = slotOf(file.getInt(at));
            slots[slot] = file.getInt(at);
            slots[slot + 1] = at + Integer.BYTES;
        }
    }

    static InjectionWeights bundled() {
        try (InputStream file = Objects.requireNonNull(InjectionWeights.class.getResourceAsStream(FILE), FILE)) {
            return new InjectionWeights(file.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Adds the first {@code sums.length} weights of a feature to the sums. An unknown feature adds nothing. */
    void add(int feature, int[] sums) {
        int start = slots[slotOf(feature) + 1];
        if (start != 0) {
            for (int column = 0; column < sums.length; column++) {
                sums[column] += bytes[start + column];
            }
        }
    }

    private int slotOf(int feature) {
        int slot = (2 * feature) & (slots.length - 1);
        while (slots[slot + 1] != 0 && slots[slot] != feature) {
            slot = (slot + 2) & (slots.length - 1);
        }
        return slot;
    }
}
