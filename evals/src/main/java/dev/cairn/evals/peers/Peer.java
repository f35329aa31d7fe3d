package dev.cairn.evals.peers;

import dev.cairn.evals.data.Conversation;
import dev.cairn.evals.data.Conversation.Session;
import dev.cairn.evals.data.Corpus;
import dev.cairn.evals.data.Piece;
import dev.cairn.evals.measure.Contender;
import dev.cairn.evals.report.Progress;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Another memory server, given the data in the form that suits the metric best. */
abstract class Peer implements Contender {
    /** The size of Cairn's passages. Given whole turns, a peer would spend its budget on two long replies. */
    private static final int PIECE_CHARS = 800;

    private final String name;
    private final Map<String, Loaded> loaded = new HashMap<>();

    private record Loaded(Map<String, String> prefixByTurn, double meanPieceChars) {}

    Peer(String name) {
        this.name = name;
    }

    /** Stores the session, unless the peer holds it already. */
    abstract void store(String key, Session session, List<Piece> pieces);

    /** Returns more than the budget holds, given pieces of this mean length. */
    abstract List<Hit> retrieve(String key, String query, int budgetChars, double meanPieceChars);

    @Override
    public final String name() {
        return name;
    }

    final void load(Corpus corpus, Progress progress) {
        for (Conversation conversation : corpus.conversations()) {
            int done = 0;
            IntSummaryStatistics lengths = new IntSummaryStatistics();
            for (Session session : conversation.sessions()) {
                List<Piece> pieces = session.turns().stream()
                        .flatMap(turn -> Piece.of(turn, PIECE_CHARS).stream())
                        .toList();
                store(conversation.key(), session, pieces);
                pieces.forEach(piece -> lengths.accept(piece.text().length()));
                progress.step(
                        conversation.key() + ": sessions in " + name,
                        ++done,
                        conversation.sessions().size());
            }
            Map<String, String> prefixes =
                    conversation.turns().stream().collect(Collectors.toMap(Conversation.Turn::id, Piece::prefix));
            loaded.put(conversation.key(), new Loaded(prefixes, lengths.getAverage()));
        }
    }

    /** The speaker's name is taken off each hit, as it spends none of Cairn's budget either. */
    @Override
    public final List<Hit> search(Conversation conversation, String query, int budgetChars) {
        Loaded held = Objects.requireNonNull(loaded.get(conversation.key()));
        return retrieve(conversation.key(), query, budgetChars, held.meanPieceChars()).stream()
                .map(hit -> {
                    String prefix = held.prefixByTurn().getOrDefault(hit.turnId(), "");
                    return hit.text().startsWith(prefix)
                            ? new Hit(hit.turnId(), hit.text().substring(prefix.length()))
                            : hit;
                })
                .toList();
    }
}
