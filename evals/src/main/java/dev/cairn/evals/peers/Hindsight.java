package dev.cairn.evals.peers;

import dev.cairn.core.error.CairnException;
import dev.cairn.evals.data.Conversation.Session;
import dev.cairn.evals.data.Piece;
import dev.cairn.evals.http.JsonService;
import java.net.URI;
import java.time.Instant;
import java.util.List;

/** Hindsight's own REST API, with a bank for each conversation and a document for each session. */
final class Hindsight extends Peer {
    /** Its budget is in tokens. Prose has about four characters to a token, so this asks for a third too much. */
    private static final int CHARS_PER_TOKEN = 3;

    private final JsonService api;

    Hindsight(String name, URI url) {
        super(name);
        api = new JsonService(name, url, null);
    }

    record Metadata(String turnId) {}

    record Item(String content, Instant timestamp, String documentId, Metadata metadata) {}

    record Retain(List<Item> items) {}

    record Recall(String query, int maxTokens) {}

    @Override
    void store(String key, Session session, List<Piece> pieces) {
        if (piecesHeld(key, session) < pieces.size()) {
            List<Item> items = pieces.stream()
                    .map(piece -> new Item(
                            piece.attributed(),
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
        try {
            return api.get(bank(key) + "/documents/" + session.id())
                    .path("memory_unit_count")
                    .asInt();
        } catch (CairnException e) {
            if (e.kind() == CairnException.Kind.NOT_FOUND) {
                return 0;
            }
            throw e;
        }
    }

    private static String bank(String key) {
        return "/v1/default/banks/" + key;
    }
}
