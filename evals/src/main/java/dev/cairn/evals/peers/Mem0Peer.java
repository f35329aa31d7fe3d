package dev.cairn.evals.peers;

import dev.cairn.evals.data.LabelledConversation.Session;
import dev.cairn.evals.data.TurnPiece;
import java.net.URI;
import java.util.List;

/** Loads and searches the Mem0 library through the HTTP adapter in {@code evals/peers/mem0_server.py}. */
final class Mem0Peer extends PeerMemoryClient {
    /**
     * Mem0 limits its results by count, so it is asked for this many times as many hits as fit the benchmark's
     * character limit on average. That fills the limit without slowing the search needlessly.
     */
    private static final double SPARE = 1.5;

    Mem0Peer(URI url) {
        super("mem0", url);
    }

    record Message(String turnId, String role, String text) {}

    record Add(String conversation, String sessionId, List<Message> pieces) {}

    record Search(String conversation, String query, int topK) {}

    @Override
    void store(String key, Session session, List<TurnPiece> pieces) {
        List<Message> messages = pieces.stream()
                .map(piece -> new Message(piece.turn().id(), piece.turn().role(), piece.withSpeaker()))
                .toList();
        api.post("/sessions", new Add(key, session.id(), messages));
    }

    @Override
    List<Hit> retrieve(String key, String query, int budgetChars, double meanPieceChars) {
        return api.post("/search", new Search(key, query, (int) Math.ceil(SPARE * budgetChars / meanPieceChars)))
                .path("hits")
                .valueStream()
                .map(hit ->
                        new Hit(hit.path("turn_id").asText(), hit.path("text").asText()))
                .toList();
    }
}
