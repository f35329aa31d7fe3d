package dev.cairn.evals.scale;

import dev.cairn.evals.cairn.CairnServer;
import dev.cairn.evals.data.Conversation;
import dev.cairn.evals.data.Corpus;
import dev.cairn.evals.data.Piece;
import dev.cairn.evals.measure.Statistics;
import dev.cairn.evals.report.Progress;
import dev.cairn.evals.scale.SyntheticArchive.Seed;
import java.util.ArrayList;
import java.util.List;

/** Cairn's whole write path against its embedder alone, on the same turns and the same cores. */
final class IngestRace {
    /** Below Cairn's passage size, so that a piece with a mark after it is still one passage. */
    private static final int PIECE_CHARS = 700;

    private final CairnServer server;
    private final EmbedderProcess embedder;
    private final List<Seed> seeds = new ArrayList<>();
    private long embedderNanos;
    private long cairnNanos;
    private int turns;

    IngestRace(CairnServer server, EmbedderProcess embedder) {
        this.server = server;
        this.embedder = embedder;
    }

    record Result(int turns, double embedderTurnsPerSecond, double cairnTurnsPerSecond, double percentOfEmbedder) {}

    /** The two take turns, a conversation at a time, so that a change in the machine's load reaches both. */
    void run(Corpus corpus, Progress progress) {
        for (Conversation conversation : corpus.conversations()) {
            List<Piece> pieces = conversation.turns().stream()
                    .flatMap(turn -> Piece.of(turn, PIECE_CHARS).stream())
                    .toList();
            long start = System.nanoTime();
            List<float[]> vectors = embedder.embedPassages(
                    pieces.stream().map(Piece::attributed).toList());
            long embedded = System.nanoTime();
            server.load(new Corpus(conversation.key(), corpus.budgetChars(), List.of(conversation)), progress);
            cairnNanos += System.nanoTime() - embedded;
            embedderNanos += embedded - start;
            turns += conversation.turns().size();
            for (int piece = 0; piece < pieces.size(); piece++) {
                seeds.add(new Seed(pieces.get(piece), vectors.get(piece)));
            }
        }
    }

    /** The real passages with their real vectors. */
    List<Seed> seeds() {
        return List.copyOf(seeds);
    }

    Result result() {
        return new Result(
                turns,
                Statistics.rounded(turns * 1e9 / embedderNanos),
                Statistics.rounded(turns * 1e9 / cairnNanos),
                Statistics.rounded(100.0 * embedderNanos / cairnNanos));
    }
}
