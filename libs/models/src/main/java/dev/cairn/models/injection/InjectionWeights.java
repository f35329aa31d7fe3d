package dev.cairn.models.injection;

import dev.cairn.models.injection.InjectionFinding.Category;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What {@link InjectionScorer} has learned. The file holds the score at which the odds are even, and then for each feature its
 * hash, a byte for each channel and a byte for each category.
 */
final class InjectionWeights {
    static final String FILE = "weights.bin";
    static final int CHANNELS = 48;
    static final int MODELS = 3;

    /** A weight of 1 as a byte. */
    static final int UNIT = 48;

    static final List<Category> CATEGORIES = List.of(Category.values());
    static final int ROW = CHANNELS + CATEGORIES.size();

    private final int evenScore;

    // An open hash table: a map of boxed keys would take most of the scorer's time.
    private final int[] features;
    private final short[] @Nullable [] rows;

    InjectionWeights(byte[] file) {
        ByteBuffer bytes = ByteBuffer.wrap(file);
        evenScore = bytes.getInt();
        features = new int[4 * Integer.highestOneBit(bytes.remaining() / (Integer.BYTES + ROW))];
        rows = new short[features.length][];
        while (bytes.hasRemaining()) {
            int feature = bytes.getInt();
            short[] row = new short[ROW];
            for (int column = 0; column < ROW; column++) {
                row[column] = bytes.get();
            }
            int slot = slotOf(feature);
            features[slot] = feature;
            rows[slot] = row;
        }
    }

    static InjectionWeights bundled() {
        try (InputStream file = Objects.requireNonNull(InjectionWeights.class.getResourceAsStream(FILE), FILE)) {
            return new InjectionWeights(file.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A quarter of the channels speak for a text, and the rest against it. */
    static int sign(int channel) {
        return channel % 4 == 0 ? -1 : 1;
    }

    /** The models' mean log-odds that a run with this score is planted. */
    double logOdds(int score) {
        return (double) (score - evenScore) / (MODELS * UNIT);
    }

    /** Adds a feature's row to the sums, if it has one. */
    void add(int feature, short[] sums) {
        short[] row = rows[slotOf(feature)];
        if (row != null) {
            for (int column = 0; column < ROW; column++) {
                sums[column] = (short) (sums[column] + row[column]);
            }
        }
    }

    private int slotOf(int feature) {
        int slot = feature & (features.length - 1);
        while (rows[slot] != null && features[slot] != feature) {
            slot = (slot + 1) & (features.length - 1);
        }
        return slot;
    }
}
