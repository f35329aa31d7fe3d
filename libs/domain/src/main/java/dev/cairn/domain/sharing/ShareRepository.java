package dev.cairn.domain.sharing;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.sharing.Share;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.VisibilitySql;
import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/**
 * Stores shares. A share copies the memories of one scope of a user's personal space to a team. The database ends a
 * share when its user loses write access to that team.
 */
@Singleton
class ShareRepository {
    private static final String SELECT = """
            select s.id, s.shelf_id, h.space_id, h.scope, s.space_id as target_id, s.user_id, s.created_at
            from shares s join shelves h on h.id = s.shelf_id
            """;

    private final Database database;

    ShareRepository(Database database) {
        this.database = database;
    }

    /** The input of a share's job. {@code memory} is the memory that changed, or null to copy the whole scope. */
    public record Input(long share, @Nullable MemoryId memory) {
        public NewJob work() {
            return new NewJob("share", Stage.SHARING, null, this);
        }
    }

    /** Creates the share, or returns the existing one. Returns empty if the user can no longer write to the team. */
    public Optional<Share> open(ScopeRef source, long targetSpaceId, long userId) {
        return database.find(Long.class, """
                        insert into shares (shelf_id, space_id, user_id)
                        select ?, space_id, user_id from memberships
                        where space_id = ? and user_id = ? and role <> 'reader' for share
                        on conflict (shelf_id, space_id) do update set user_id = excluded.user_id
                        returning id
                        """, source, targetSpaceId, userId).flatMap(this::hold);
    }

    /** Reads the share, and keeps it from being ended until the transaction ends. */
    public Optional<Share> hold(long id) {
        return database.query(sql -> sql.select(SELECT + "where s.id = ? for share of s", id)
                .map(ShareRepository::share)
                .findOne());
    }

    /** Returns the caller's own shares, which are those whose source scope the caller can see. */
    public List<Share> of(Visibility visibility) {
        return database.query(sql -> sql.createQuery(SELECT + "where" + VisibilitySql.scopeRefs("h") + "order by s.id")
                .bind("visibility", visibility)
                .map(ShareRepository::share)
                .list());
    }

    public void end(Share share) {
        database.update("delete from shares where id = ?", share.id());
    }

    /**
     * Returns the scope's active memories of the shared kinds, and any others that were ever copied, in order of id.
     */
    public List<Memory> memoriesToSync(ScopeRef source, long afterId, int limit) {
        String[] kinds = Share.KINDS.stream().map(Kind::label).toArray(String[]::new);
        return database.list(Memory.class, """
                select * from current_memories m
                where shelf_id = ? and id > ?
                  and (status = 'active' and kind = any(?) or exists (select from copies where source_id = m.id))
                order by id limit ?
                """, source, afterId, kinds, limit);
    }

    private static Share share(ResultSet row, StatementContext context) throws SQLException {
        return new Share(
                row.getLong("id"),
                SqlTypes.scopeRef(row),
                row.getLong("target_id"),
                row.getLong("user_id"),
                SqlTypes.instant(row, "created_at"));
    }
}
