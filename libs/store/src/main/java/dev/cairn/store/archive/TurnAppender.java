package dev.cairn.store.archive;

import dev.cairn.core.archive.RedactedConversation;
import dev.cairn.core.archive.RedactedConversation.RedactedTurn;
import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.RemovedRanges;
import dev.cairn.store.Database;
import dev.cairn.store.DiskSpace;
import dev.cairn.store.archive.ResentTurnDetector.Fingerprint;
import dev.cairn.store.jobs.JobPriority;
import dev.cairn.store.space.SpaceHashKeyRepository;
import jakarta.inject.Singleton;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jdbi.v3.core.statement.PreparedBatch;

/** Adds turns to the end of a session. It skips turns that are already stored, and keeps erased words from returning. */
@Singleton
public class TurnAppender {
    private final Database database;
    private final SessionRepository sessions;
    private final TurnRepository archive;
    private final SpaceHashKeyRepository keys;
    private final ArchiveCipher cipher;
    private final DiskSpace disk;
    private final LateTurnCleaner lateTurnCleaner;

    TurnAppender(
            Database database,
            SessionRepository sessions,
            TurnRepository archive,
            SpaceHashKeyRepository keys,
            ArchiveCipher cipher,
            DiskSpace disk,
            LateTurnCleaner lateTurnCleaner) {
        this.database = database;
        this.sessions = sessions;
        this.archive = archive;
        this.keys = keys;
        this.cipher = cipher;
        this.disk = disk;
        this.lateTurnCleaner = lateTurnCleaner;
    }

    /** The result of an append. {@code session} was read before the append, so it does not count the new turns. */
    public record Result(Session session, int added, int skipped, int priority) {
        public int lastLine() {
            return session.turnCount() + added;
        }
    }

    /** Adds the turns that the session does not have yet. The caller must have a transaction open. */
    public Result append(ScopeRef scopeRef, long authorId, RedactedConversation conversation) {
        List<Fingerprint> sent =
                ResentTurnDetector.fingerprints(keys.hash(scopeRef.spaceId()), "", conversation.turns());
        String name = conversation.sessionId();
        Session session = sessions.openLocked(
                scopeRef, authorId, conversation, name == null ? ResentTurnDetector.sessionId(sent) : name);
        List<Integer> positions = ResentTurnDetector.freshPositions(storedFingerprints(session), sent);
        List<RedactedTurn> added =
                positions.stream().map(conversation.turns()::get).toList();
        List<Fingerprint> fingerprints = positions.stream().map(sent::get).toList();
        insert(session, name == null, authorId, added, fingerprints, lateTurnCleaner.cleaners(session, added));
        return new Result(session, added.size(), sent.size() - added.size(), JobPriority.ofTurns(added));
    }

    /**
     * Adds one imported turn, which the caller knows to be new, and returns its line number. A turn with no text is
     * stored as purged, meaning that its text has been deleted.
     */
    public int appendImported(Session known, long authorId, RedactedTurn turn) {
        Session session = sessions.lock(known);
        String query = "select encode(chain_hash, 'hex') from turns where session_id = ? and line = ?";
        String chain = database.find(String.class, query, session.id(), session.turnCount())
                .orElse("");
        List<Fingerprint> fingerprints =
                ResentTurnDetector.fingerprints(keys.hash(session.scopeRef().spaceId()), chain, List.of(turn));
        insert(session, false, authorId, List.of(turn), fingerprints, List.of(UnaryOperator.identity()));
        int line = session.turnCount() + 1;
        if (turn.text().text().isEmpty()) {
            database.update(
                    "update turns set content = '', speaker = null, purged = true where session_id = ? and line = ?",
                    session.id(),
                    line);
        }
        return line;
    }

    /** Inserts the turns. The three lists have one entry for each turn. */
    private void insert(
            Session session,
            boolean unnamed,
            long authorId,
            List<RedactedTurn> turns,
            List<Fingerprint> fingerprints,
            List<UnaryOperator<String>> cleaners) {
        long spaceId = session.scopeRef().spaceId();
        disk.requireRoom(
                turns.stream().mapToLong(turn -> turn.text().text().length()).sum());
        Map<String, Long> erasedIds = erasedOriginals(session, unnamed, fingerprints);
        Map<Long, Turn> erasedTurns = archive.turns(Visibility.ofSpace(spaceId), erasedIds.values());
        database.execute(sql -> {
            PreparedBatch batch = sql.prepareBatch("""
                    insert into turns (space_id, session_id, line, external_id, role, speaker, at, hash, chain_hash,
                                       content, sealed, author_id, erased)
                    values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                    """);
            for (int index = 0; index < turns.size(); index++) {
                RedactedTurn turn = turns.get(index);
                Fingerprint fingerprint = fingerprints.get(index);
                String text = turn.text().text();
                String speaker = turn.speaker() == null ? null : turn.speaker().text();
                Long erasedId = erasedIds.get(fingerprint.hash());
                if (erasedId != null) {
                    // The turn repeats an erased turn, so only what the erasure left of that turn is stored.
                    Turn remains = erasedTurns.get(erasedId);
                    text = remains == null ? RemovedRanges.PLACEHOLDER : remains.text();
                    speaker = remains == null ? null : remains.speaker();
                }
                UnaryOperator<String> cleaner = cleaners.get(index);
                String cleaned = cleaner.apply(text);
                int line = session.turnCount() + index + 1;
                batch.bind(0, spaceId)
                        .bind(1, session.id())
                        .bind(2, line)
                        .bind(3, turn.id())
                        .bind(4, turn.role().label())
                        .bind(5, cipher.hideSpeaker(speaker == null ? null : cleaner.apply(speaker)))
                        .bind(6, turn.at())
                        .bind(7, HexFormat.of().parseHex(fingerprint.hash()))
                        .bind(8, HexFormat.of().parseHex(fingerprint.chainHash()))
                        .bind(9, cipher.hideTurn(session.id(), line, cleaned))
                        .bind(10, cipher.isOn())
                        .bind(11, authorId)
                        .bind(12, !cleaned.equals(text))
                        .add();
            }
            batch.execute();
            sql.execute(
                    "update sessions set turn_count = ? where id = ?",
                    session.turnCount() + turns.size(),
                    session.id());
        });
        keys.seal(spaceId);
    }

    /**
     * Finds the new turns that repeat an erased turn, and maps each one's hash to the erased turn's id. This keeps
     * erased words from returning when a conversation is sent again.
     *
     * <p>A turn repeats an erased turn of the same space in three cases. A chain hash also covers all earlier turns.
     *
     * <ol>
     *   <li>Their hashes match, and the erased turn is in another session with the same session id.
     *   <li>Their chain hashes match, and no session id was sent ({@code unnamed}).
     *   <li>Their chain hashes match, and the erased turn is in this session and has no id.
     * </ol>
     *
     * <p>Turns in different scopes never match if either scope is a {@code user:<id>} scope.
     */
    private Map<String, Long> erasedOriginals(Session session, boolean unnamed, List<Fingerprint> sent) {
        List<String> chains = sent.stream().map(Fingerprint::chainHash).toList();
        List<String> hashes = sent.stream().map(Fingerprint::hash).toList();
        return database.query(sql -> sql.createQuery("""
                select encode(t.hash, 'hex'), max(t.id) from turns t join sessions s on s.id = t.session_id
                where t.erased and t.space_id = :space
                  and (s.shelf_id = :shelf or not (:endUser or starts_with(s.first_scope, 'user:')))
                  and (t.chain_hash = any(array(select decode(sent, 'hex') from unnest(:chains) sent))
                           and (:unnamed or s.id = :session and t.external_id is null)
                       or t.hash = any(array(select decode(sent, 'hex') from unnest(:hashes) sent))
                           and s.id <> :session and s.external_id = :name)
                group by 1
                """)
                .bind("space", session.scopeRef().spaceId())
                .bindArray("chains", String.class, chains)
                .bindArray("hashes", String.class, hashes)
                .bind("session", session.id())
                .bind("unnamed", unnamed)
                .bind("shelf", session.scopeRef())
                .bind("endUser", session.scopeRef().scope().isEndUser())
                .bind("name", session.externalId())
                .map((row, context) -> Map.entry(row.getString(1), row.getLong(2)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    private List<Fingerprint> storedFingerprints(Session session) {
        return database.query(sql -> sql.select("""
                        select external_id, encode(hash, 'hex'), encode(chain_hash, 'hex')
                        from turns where session_id = ? order by line
                        """, session.id())
                .map((row, context) -> new Fingerprint(row.getString(1), row.getString(2), row.getString(3)))
                .list());
    }
}
