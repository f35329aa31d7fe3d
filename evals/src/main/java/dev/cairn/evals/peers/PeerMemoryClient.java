package dev.cairn.evals.peers;

import dev.cairn.evals.data.DataSet;
import dev.cairn.evals.data.LabelledConversation;
import dev.cairn.evals.data.LabelledConversation.Session;
import dev.cairn.evals.data.TurnPiece;
import dev.cairn.evals.http.JsonClient;
import dev.cairn.evals.measure.SearchSystem;
import dev.cairn.evals.report.ProgressLog;
import java.net.URI;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Loads and searches another memory server (a peer) for comparison with Cairn, and gives it the data in the form that
 * is best for its recall score.
 */
abstract class PeerMemoryClient implements SearchSystem {
    /**
     * Turns are split into pieces of this size, like Cairn's passages. Only a limited number of returned characters is
     * scored, and given whole turns, a peer could spend them all on two long replies.
     */
    private static final int PIECE_CHARS = 800;

    final JsonClient api;

    private final String name;
    private final Map<String, Loaded> loaded = new HashMap<>();

    private record Loaded(Map<String, String> prefixByTurn, double meanPieceChars) {}

    PeerMemoryClient(String name, URI url) {
        this.name = name;
        api = new JsonClient(name, List.of(url), null);
    }

    /** Stores the session, unless the peer holds it already. */
    abstract void store(String key, Session session, List<TurnPiece> pieces);

    /**
     * Searches the peer, asking for more than {@code budgetChars} of text. {@code meanPieceChars}, the average length
     * of a stored piece, helps to estimate how many hits that is.
     */
    abstract List<Hit> retrieve(String key, String query, int budgetChars, double meanPieceChars);

    @Override
    public final String name() {
        return name;
    }

    final void load(DataSet corpus, ProgressLog progress) {
        for (LabelledConversation conversation : corpus.conversations()) {
            int done = 0;
            IntSummaryStatistics lengths = new IntSummaryStatistics();
            for (Session session : conversation.sessions()) {
                List<TurnPiece> pieces = session.turns().stream()
                        .flatMap(turn -> TurnPiece.of(turn, PIECE_CHARS).stream())
                        .toList();
                store(conversation.key(), session, pieces);
                pieces.forEach(piece -> lengths.accept(piece.text().length()));
                progress.step(
                        conversation.key() + ": sessions in " + name,
                        ++done,
                        conversation.sessions().size());
            }
            Map<String, String> prefixes = conversation.turns().stream()
                    .collect(Collectors.toMap(LabelledConversation.Turn::id, TurnPiece::prefix));
            loaded.put(conversation.key(), new Loaded(prefixes, lengths.getAverage()));
        }
    }

    /**
     * Searches the peer and removes the speaker's name from each hit, because names do not count towards the character
     * limit for Cairn either.
     */
    @Override
    public final List<Hit> search(LabelledConversation conversation, String query, int budgetChars) {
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
