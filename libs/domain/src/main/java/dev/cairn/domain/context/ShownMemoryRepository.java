package dev.cairn.domain.context;

import dev.cairn.core.identity.Visibility;
import dev.cairn.domain.context.ShownItem.MemoryVersion;
import dev.cairn.store.Database;
import dev.cairn.store.VisibilitySql;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.Set;

/**
 * Stores which memory versions each conversation has been shown, without any text. A row's {@code mark} identifies the
 * conversation: it is a hash of the session id or of a message.
 */
@Singleton
class ShownMemoryRepository {
    /** After this many days, a memory may be shown to the same conversation again. */
    private static final int KEPT_DAYS = 7;

    private final Database database;

    ShownMemoryRepository(Database database) {
        this.database = database;
    }

    public Set<MemoryVersion> under(Visibility visibility, long userId, Collection<String> marks) {
        return database.query(sql -> sql.createQuery("""
                        select memory_id as memory, version from surfaced_memories
                        where %s and user_id = :user and mark = any(:marks)
                          and surfaced_at > now() - make_interval(days => :days)
                        """.formatted(VisibilitySql.byMemory("surfaced_memories")))
                .bind("visibility", visibility)
                .bind("user", userId)
                .bindArray("marks", String.class, marks)
                .bind("days", KEPT_DAYS)
                .mapTo(MemoryVersion.class)
                .set());
    }

    /**
     * Records a memory as shown to the conversation with this {@code mark}, and returns whether that is the first time.
     * Only one of several concurrent calls gets true.
     */
    public boolean add(long userId, String mark, MemoryVersion shown) {

        return database.update("""
                            insert into surfaced_memories (space_id, user_id, mark, memory_id, version)
                            select space_id, ?, ?, id, ? from memories where id = ? for key share
                            on conflict do nothing
                            """, userId, mark, shown.version(), shown.memory()) > 0;
    }

    /** Deletes the user's expired rows. Call it before {@link #add}, or an expired row would count as a repeat. */
    void deleteExpired(long userId) {
        database.update(
                "delete from surfaced_memories where user_id = ? and surfaced_at <= now() - make_interval(days => ?)",
                userId,
                KEPT_DAYS);
    }
}
