package dev.cairn.evals.peers;

import dev.cairn.evals.data.LabelledConversation.Session;
import dev.cairn.evals.data.TurnPiece;
import dev.cairn.evals.http.HttpReply;
import dev.cairn.evals.http.JsonClient;
import java.net.URI;
import java.time.Instant;
import java.util.List;

/**
 * Loads and searches the Hindsight memory server through its REST API, with one memory bank per conversation and one
 * document per session.
 */
final class HindsightPeer extends PeerMemoryClient {
    /**
     * Converts the benchmark's character limit to tokens, by which Hindsight limits its results. Prose has about four
     * characters per token, so dividing by three asks for a third more text than is scored.
     */
    private static final int CHARS_PER_TOKEN = 3;

    HindsightPeer(String name, URI url) {
        super(name, url);
    }

    record Metadata(String turnId) {}

    record Item(String content, Instant timestamp, String documentId, Metadata metadata) {}

    record Retain(List<Item> items) {}

    record Recall(String query, int maxTokens) {}

    @Override
    void store(String key, Session session, List<TurnPiece> pieces) {
        if (piecesHeld(key, session) < pieces.size()) {
            List<Item> items = pieces.stream()
                    .map(piece -> new Item(
                            piece.withSpeaker(),
                            session.at(),
                            session.id(),
                            new Metadata(piece.turn().id())))
                    .toList();
            api.post(bank(key) + "/memories", new Retain(items));
        }
    }

    @Override
    List<Hit> retrieve(String key, String query, int budgetChars, double meanPieceChars) {
        return api.post(bank(key) + "/memories/recall", new Recall(query, budgetChars / CHARS_PER_TOKEN))
                .path("results")
                .valueStream()
                .map(result -> new Hit(
                        result.at("/metadata/turn_id").textValue(),
                        result.path("text").asText()))
                .toList();
    }

    private int piecesHeld(String key, Session session) {
        HttpReply document = api.tryGet(bank(key) + "/documents/" + session.id(), JsonClient.LONGEST_WAIT);
        return document.status() == 404
                ? 0
                : document.json().path("memory_unit_count").asInt();
    }

    private static String bank(String key) {
        return "/v1/default/banks/" + key;
    }
}
