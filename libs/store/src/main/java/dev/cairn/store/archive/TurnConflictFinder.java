package dev.cairn.store.archive;

import dev.cairn.core.archive.RedactedConversation.RedactedTurn;
import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.ToolCallLabel;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.text.KeyedHash;
import dev.cairn.store.Database;
import dev.cairn.store.space.SpaceHashKeyRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Finds the turns that reuse the id of a stored turn, but have different content. */
@Singleton
public class TurnConflictFinder {
    private record StoredTurn(long id, String hash) {}

    private final Database database;
    private final TurnRepository archive;
    private final SpaceHashKeyRepository keys;
    private final Redactor redactor;

    TurnConflictFinder(Database database, TurnRepository archive, SpaceHashKeyRepository keys, Redactor redactor) {
        this.database = database;
        this.archive = archive;
        this.keys = keys;
        this.redactor = redactor;
    }

    /**
     * Returns the ids of the conflicting turns. Call it after the append, so that an id which one request uses twice is
     * found too.
     */
    public List<String> among(TurnAppender.Result appended, List<RedactedTurn> sent) {
        if (appended.skipped() == 0) {
            return List.of();
        }
        Session session = appended.session();
        Map<String, StoredTurn> held = database.query(sql -> sql.createQuery("""
                        select external_id, id, encode(hash, 'hex') from turns
                        where session_id = :session and external_id = any(:ids)
                        """)
                .bind("session", session.id())
                .bindArray(
                        "ids",
                        String.class,
                        sent.stream()
                                .map(RedactedTurn::id)
                                .filter(Objects::nonNull)
                                .toList())
                .map((row, context) -> Map.entry(row.getString(1), new StoredTurn(row.getLong(2), row.getString(3))))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
        KeyedHash key = keys.hash(session.scopeRef().spaceId());
        return sent.stream()
                .filter(turn -> {
                    StoredTurn same = held.get(turn.id());
                    return same != null && differs(session, key, same, turn);
                })
                .map(turn -> Objects.requireNonNull(turn.id()))
                .distinct()
                .toList();
    }

    /**
     * Whether a resent turn differs from the stored one. Equal hashes mean that it does not. Different hashes prove
     * nothing, since the stored turn may have been imported with erased parts, or redacted differently. In that case
     * the texts are compared, allowing for erased and redacted parts.
     */
    private boolean differs(Session session, KeyedHash key, StoredTurn held, RedactedTurn sent) {
        String text = sent.text().text();
        if (held.hash().equals(ResentTurnDetector.hash(key, sent.role(), text))
                || held.hash().equals(ResentTurnDetector.hash(key, sent.role(), ""))) {
            return false;
        }
        Turn stored = archive.turns(Visibility.ofSpace(session.scopeRef().spaceId()), List.of(held.id()))
                .get(held.id());
        if (stored == null || stored.role() != sent.role()) {
            return true;
        }
        if (sent.role() == Role.TOOL && (ToolCallLabel.of(text) == null) != (ToolCallLabel.of(stored.text()) == null)) {
            // It is the same tool result, sent once with its call and once without.
            return false;
        }
        String left = redactor.redact(stored.text()).text();
        return !left.equals(text) && !MaskedTextMatcher.fits(left, text) && !MaskedTextMatcher.fits(text, left);
    }
}
