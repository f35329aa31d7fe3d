package dev.cairn.domain.identity;

import dev.cairn.core.json.Json;
import dev.cairn.domain.jobs.IdempotencyRepository;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import org.jdbi.v3.core.Handle;

/**
 * Takes a member, a space or a user away for good. Foreign keys carry most of it; what is here is the rest. A
 * deleted scope's vector graph is dropped by the index's upkeep. Every method needs {@link UserRepository#lock}.
 */
@Singleton
class RemovalRepository {
    private final Database database;

    RemovalRepository(Database database) {
        this.database = database;
    }

    /** What they wrote stays with the team. What only they could read, or what sent it to them, goes. */
    public void ofMember(long spaceId, long userId) {
        database.execute(sql -> {
            sql.execute("delete from memberships where space_id = ? and user_id = ?", spaceId, userId);
            sql.execute("delete from webhooks where space_id = ? and owner_id = ?", spaceId, userId);
            sql.execute("delete from working_memories where space_id = ? and user_id = ?", spaceId, userId);
            eraseReplies(sql, "?", userId);
        });
    }

    public void ofSpace(long spaceId) {
        database.execute(sql -> {
            eraseReplies(sql, "select user_id from memberships where space_id = ?", spaceId);
            sql.execute("delete from spaces where id = ?", spaceId);
        });
    }

    /** With their personal space go the conversations that they began in any other. */
    public void ofUser(long userId) {
        database.execute(sql -> {
            // Work in flight on those conversations starts over, and finds them gone.
            sql.execute("""
                    update spaces set erasure_counter = erasure_counter + 1
                    where owner_id = ? or id in (select space_id from sessions where author_id = ?)
                    """, userId, userId);
            sql.execute("delete from spaces where owner_id = ?", userId);
            sql.execute("delete from sessions where author_id = ?", userId);
            sql.execute("delete from users where id = ?", userId);
        });
    }

    /** A stored reply does not say which space it quotes. The key stays, so a repeat still has no second effect. */
    private static void eraseReplies(Handle sql, String users, long id) {
        sql.execute(
                "update idempotency_keys set reply = ? where jsonb_typeof(reply) = 'object' and user_id in (" + users
                        + ")",
                Json.tree(IdempotencyRepository.ERASED_REPLY),
                id);
    }
}
