package dev.cairn.store.archive;

import dev.cairn.core.archive.Session;
import dev.cairn.store.archive.ResentTurns.Fingerprint;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/**
 * Recognises erased turns when their conversation comes again in a way that the session's own check misses: from
 * another source, to another scope, longer and with no id of its own, or with ids on turns that had none. The same words
 * in another conversation are new, and are stored. So are the same words of another end user.
 */
final class ErasedTurnDetector {
    private ErasedTurnDetector() {}

    /**
     * Maps the hash of each sent turn to the id of the erased turn that it repeats. Under the same session id the
     * turn's own hash is enough. Without one, all the turns before it must match too.
     */
    static Map<String, Long> among(Handle sql, Session session, boolean unnamed, List<Fingerprint> sent) {
        return sql.createQuery("""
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
                .bindArray(
                        "chains",
                        String.class,
                        sent.stream().map(Fingerprint::chainHash).toList())
                .bindArray(
                        "hashes",
                        String.class,
                        sent.stream().map(Fingerprint::hash).toList())
                .bind("session", session.id())
                .bind("unnamed", unnamed)
                .bind("shelf", session.scopeRef())
                .bind("endUser", session.scopeRef().scope().isEndUser())
                .bind("name", session.externalId())
                .map((row, context) -> Map.entry(row.getString(1), row.getLong(2)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
