package dev.cairn.evals.scale;

import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.data.DataSet;
import dev.cairn.evals.data.LabelledConversation;
import dev.cairn.evals.data.TurnPiece;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.measure.Stopwatch;
import dev.cairn.evals.report.ProgressLog;
import dev.cairn.evals.scale.SyntheticArchive.Seed;
import java.util.ArrayList;
import java.util.List;

/**
 * Compares the speed of Cairn's whole write path with that of its embedder alone, on the same turns and the same cores.
 */
final class IngestComparison {
    /**
     * The size of the pieces into which turns are split for the embedder. It is below the size of Cairn's passages, so
     * that a piece still fits in one passage after {@link SyntheticArchive} appends a number to it.
     */
    private static final int PIECE_CHARS = 700;

    private final CairnClient server;
    private final EmbedderProcess embedder;
    private final List<Seed> seeds = new ArrayList<>();
    private double embedderSeconds;
    private double cairnSeconds;
    private int turns;

    IngestComparison(CairnClient server, EmbedderProcess embedder) {
        this.server = server;
        this.embedder = embedder;
    }

    record Result(int turns, double embedderTurnsPerSecond, double cairnTurnsPerSecond, double percentOfEmbedder) {}

    /**
     * Times the embedder and Cairn alternately, one conversation at a time, so that a change in the machine's load
     * affects both.
     */
    void run(DataSet corpus, ProgressLog progress) {
        for (LabelledConversation conversation : corpus.conversations()) {
            List<TurnPiece> pieces = conversation.turns().stream()
                    .flatMap(turn -> TurnPiece.of(turn, PIECE_CHARS).stream())
                    .toList();
            Stopwatch watch = new Stopwatch();
            List<float[]> vectors = embedder.embedPassages(
                    pieces.stream().map(TurnPiece::withSpeaker).toList());
            embedderSeconds += watch.seconds();
            watch = new Stopwatch();
            server.load(List.of(conversation), progress);
            cairnSeconds += watch.seconds();
            turns += conversation.turns().size();
            for (int piece = 0; piece < pieces.size(); piece++) {
                seeds.add(new Seed(pieces.get(piece), vectors.get(piece)));
            }
        }
    }

    /** Returns the real passages that were embedded so far, with their vectors. */
    List<Seed> seeds() {
        return List.copyOf(seeds);
    }

    Result result() {
        return new Result(
                turns,
                Statistics.rounded(turns / embedderSeconds),
                Statistics.rounded(turns / cairnSeconds),
                Statistics.rounded(100.0 * embedderSeconds / cairnSeconds));
    }
}
