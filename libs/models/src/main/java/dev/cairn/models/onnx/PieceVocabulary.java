package dev.cairn.models.onnx;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * The word pieces of an XLM-RoBERTa tokenizer with their log probabilities. They are kept in flat arrays, which take 7
 * MB for 250,000 pieces.
 */
final class PieceVocabulary {
    static final int START = 0;
    static final int END = 2;
    static final int UNKNOWN = 3;
    static final int ABSENT = -1;

    private static final int BEGINNING_BITS = 22;

    private static final List<String> SPECIAL = List.of("<s>", "<pad>", "</s>", "<unk>");

    private final StringBuilder letters = new StringBuilder();
    private int[] starts = new int[1024];
    private float[] scores = new float[1024];
    private int[] slots = new int[0];
    /** A bit is set for the hash of every prefix of every piece, which quickly rules out most substrings of a word. */
    private final BitSet beginnings = new BitSet(1 << BEGINNING_BITS);

    private int size;
    private int longest;

    private PieceVocabulary() {}

    /** Reads a tokenizer.json. The result is empty if the file describes any other kind of tokenizer. */
    static Optional<PieceVocabulary> ofXlmRoberta(Path file) throws IOException {
        PieceVocabulary vocabulary = new PieceVocabulary();
        boolean standardNormaliser = false;
        try (JsonParser parser = new ObjectMapper().createParser(file.toFile())) {
            parser.nextToken();
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                String field = parser.currentName();
                parser.nextToken();
                if (field.equals("normalizer")) {
                    JsonNode normaliser = parser.readValueAsTree();
                    List<String> steps = normaliser == null ? List.of() : normaliser.findValuesAsText("type");
                    standardNormaliser = steps.contains("Precompiled")
                            && List.of("Sequence", "Precompiled", "Replace", "Strip")
                                    .containsAll(steps);
                } else if (field.equals("model")) {
                    vocabulary.readModel(parser);
                } else {
                    parser.skipChildren();
                }
            }
        }
        if (!standardNormaliser || !vocabulary.letters.toString().startsWith(String.join("", SPECIAL))) {
            return Optional.empty();
        }
        vocabulary.index();
        return Optional.of(vocabulary);
    }

    /**
     * Reads the vocabulary if it is an array of [piece, score] pairs. Only a unigram tokenizer lists it that way, so
     * nothing is read for other kinds.
     */
    private void readModel(JsonParser parser) throws IOException {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            boolean vocabulary = parser.currentName().equals("vocab");
            if (parser.nextToken() == JsonToken.START_ARRAY && vocabulary) {
                while (parser.nextToken() == JsonToken.START_ARRAY) {
                    String piece = parser.nextTextValue();
                    parser.nextToken();
                    add(piece, parser.getFloatValue());
                    parser.nextToken();
                }
            } else {
                parser.skipChildren();
            }
        }
    }

    private void add(String piece, float score) {
        if (size + 1 == starts.length) {
            starts = Arrays.copyOf(starts, 2 * starts.length);
            scores = Arrays.copyOf(scores, starts.length);
        }
        letters.append(piece);
        longest = Math.max(longest, piece.length());
        scores[size++] = score;
        starts[size] = letters.length();
    }

    /**
     * Builds the hash table. Special tokens are left out, so that text which spells one is treated as ordinary text.
     */
    private void index() {
        letters.trimToSize();
        slots = new int[4 * Integer.highestOneBit(size)];
        Arrays.fill(slots, ABSENT);
        for (int id = SPECIAL.size(); id < size; id++) {
            slots[slotOf(letters, starts[id], starts[id + 1])] = id;
            for (int at = starts[id], hash = 0; at < starts[id + 1]; at++) {
                hash = extended(hash, letters.charAt(at));
                beginnings.set(hash >>> (Integer.SIZE - BEGINNING_BITS));
            }
        }
    }

    /** Returns the id of the piece that equals this substring, or {@link #ABSENT}. */
    int idOf(CharSequence text, int from, int to) {
        return slots[slotOf(text, from, to)];
    }

    float score(int id) {
        return scores[id];
    }

    /** Returns the furthest position at which a piece that starts at {@code from} could end. */
    int reach(String text, int from) {
        int at = from;
        for (int hash = 0; at < Math.min(text.length(), from + longest); at++) {
            hash = extended(hash, text.charAt(at));
            if (!beginnings.get(hash >>> (Integer.SIZE - BEGINNING_BITS))) {
                break;
            }
        }
        return at;
    }

    private static int extended(int hash, char next) {
        return (hash ^ next) * 0x9E3779B1;
    }

    private int slotOf(CharSequence text, int from, int to) {
        int hash = 0;
        for (int at = from; at < to; at++) {
            hash = extended(hash, text.charAt(at));
        }
        int slot = (hash ^ hash >>> 16) & (slots.length - 1);
        while (slots[slot] != ABSENT && !spells(slots[slot], text, from, to)) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private boolean spells(int id, CharSequence text, int from, int to) {
        boolean same = starts[id + 1] - starts[id] == to - from;
        for (int at = from; same && at < to; at++) {
            same = letters.charAt(starts[id] + at - from) == text.charAt(at);
        }
        return same;
    }
}
