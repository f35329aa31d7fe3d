package dev.cairn.models.onnx;

import static dev.cairn.models.onnx.PieceVocabulary.ABSENT;
import static dev.cairn.models.onnx.PieceVocabulary.END;
import static dev.cairn.models.onnx.PieceVocabulary.START;
import static dev.cairn.models.onnx.PieceVocabulary.UNKNOWN;

import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Implements SentencePiece's unigram tokenizer, which the multilingual models use. The native library can do the same,
 * but needs 290 MB for their vocabulary, which is nearly a third of a standalone server's memory.
 */
final class UnigramTokenizer implements Tokenizer {
    private static final String WORD_START = "▁";

    /** Matches white space, and the invisible marks that SentencePiece treats as white space. */
    private static final Pattern GAP =
            Pattern.compile("[\\s\\x{200B}-\\x{200F}\\x{2028}\\x{2029}\\x{FEFF}\\x{FFFD}▁]+");

    private static final Pattern CONTROL = Pattern.compile("[\\p{Cntrl}&&[^\\t\\n\\f\\r]]");

    /**
     * This is far below any piece's log probability, so "unknown" is chosen only for a character that no piece covers.
     */
    private static final float UNKNOWN_SCORE = -30;

    private final PieceVocabulary vocabulary;
    private final int maxTokens;

    UnigramTokenizer(PieceVocabulary vocabulary, int maxTokens) {
        this.vocabulary = vocabulary;
        this.maxTokens = maxTokens;
    }

    @Override
    public TokenIds encode(String text) {
        List<Integer> ids = new ArrayList<>(List.of(START));
        append(ids, pieces(text), maxTokens);
        return tokens(ids);
    }

    /** Encodes a pair of texts as one input. If together they have too many tokens, the longer text is cut first. */
    @Override
    public TokenIds encode(String first, String second) {
        List<Integer> ids = new ArrayList<>(List.of(START));
        List<Integer> secondPieces = pieces(second);
        append(ids, pieces(first), Math.max(maxTokens / 2, maxTokens - secondPieces.size() - 2));
        ids.add(END);
        append(ids, secondPieces, maxTokens);
        return tokens(ids);
    }

    private static void append(List<Integer> ids, List<Integer> pieces, int limit) {
        ids.addAll(pieces.subList(0, Math.min(pieces.size(), limit - ids.size() - 1)));
        ids.add(END);
    }

    private static TokenIds tokens(List<Integer> ids) {
        return new TokenIds(ids.stream().mapToLong(Integer::longValue).toArray(), new long[ids.size()]);
    }

    private List<Integer> pieces(String text) {
        String normalised = Normalizer.normalize(CONTROL.matcher(text).replaceAll(""), Normalizer.Form.NFKC);
        List<Integer> ids = new ArrayList<>();
        GAP.splitAsStream(normalised)
                .filter(word -> !word.isEmpty())
                .forEach(word -> ids.addAll(likeliestPieces(WORD_START + word)));
        return ids;
    }

    /** Segments a word with the Viterbi algorithm: it finds the best path to each position, and then backtracks. */
    private Deque<Integer> likeliestPieces(String word) {
        double[] best = new double[word.length() + 1];
        int[] cameFrom = new int[best.length];
        int[] cameBy = new int[best.length];
        Arrays.fill(best, 1, best.length, Double.NEGATIVE_INFINITY);
        for (int from = 0; from < word.length(); from = word.offsetByCodePoints(from, 1)) {
            int oneCharacter = word.offsetByCodePoints(from, 1);
            int reach = Math.max(oneCharacter, vocabulary.reach(word, from));
            for (int to = oneCharacter; to <= reach; to++) {
                int id = vocabulary.idOf(word, from, to);
                double score = best[from] + (id == ABSENT ? UNKNOWN_SCORE : vocabulary.score(id));
                if ((id != ABSENT || to == oneCharacter) && score > best[to]) {
                    best[to] = score;
                    cameFrom[to] = from;
                    cameBy[to] = id == ABSENT ? UNKNOWN : id;
                }
            }
        }
        Deque<Integer> ids = new ArrayDeque<>();
        for (int at = word.length(); at > 0; at = cameFrom[at]) {
            if (cameBy[at] != UNKNOWN || ids.isEmpty() || ids.getFirst() != UNKNOWN) {
                ids.addFirst(cameBy[at]);
            }
        }
        return ids;
    }

    @Override
    public void close() {
        // There is no native memory to free.
    }
}
