package dev.cairn.domain.memories;

import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.review.Review;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.VisibilitySql;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** The review items. They change only under the lock of their memory's scope. */
@Singleton
public class ReviewRepository {
    /** The SQL condition that the gate refused the text of a memory {@code m}, and nobody has approved it. */
    static final String REFUSED = """
            (m.status <> 'active' and exists (select from reviews where memory_id = m.id and refused and result_id is null))
            """;

    private final Database database;

    ReviewRepository(Database database) {
        this.database = database;
    }

    public Review add(Memory memory, ReviewReason doubt) {
        return database.query(sql -> sql.createQuery("""
                        insert into reviews (space_id, shelf_id, memory_id, related_id, replaces, refused, code, reason, status, created_at)
                        values (:space, :shelf, :memory, :related, :replaces, :refused, :code, :reason, 'pending', now())
                        returning *
                        """)
                .bind("space", memory.scopeRef().spaceId())
                .bind("shelf", memory.scopeRef())
                .bind("memory", memory.id())
                .bind("related", number(doubt.related()))
                .bind("replaces", doubt.replaces())
                .bind("refused", doubt.refused())
                .bind("code", doubt.code())
                .bind("reason", doubt.reason())
                .map(ReviewRepository::review)
                .one());
    }

    public Optional<Review> find(Visibility visibility, long id) {
        return database.query(
                sql -> sql.createQuery("select * from reviews where" + VisibilitySql.rows("reviews") + "and id = :id")
                        .bind("visibility", visibility)
                        .bind("id", id)
                        .map(ReviewRepository::review)
                        .findOne());
    }

    /** Oldest first. A null scope is every scope. */
    public Page<Review> list(Visibility visibility, @Nullable Scope scope, Review.Status status, PageRequest page) {
        List<Review> rows = database.query(sql -> sql.createQuery("""
                        select r.* from reviews r join shelves s on s.id = r.shelf_id
                        where %s and r.status = :status and r.id > :after
                          and s.scope = coalesce(:scope, s.scope)
                        order by r.id limit :limit
                        """.formatted(VisibilitySql.rows("r")))
                .bind("visibility", visibility)
                .bind("status", status)
                .bind("after", page.after())
                .bind("scope", scope == null ? null : scope.name())
                .bind("limit", page.limit() + 1)
                .map(ReviewRepository::review)
                .list());
        return Page.of(rows, page.limit(), Review::id);
    }

    public List<Review> pendingOn(Memory memory) {
        return database.query(sql -> sql.select(
                        "select * from reviews where memory_id = ? and status = 'pending' order by id", memory.id())
                .map(ReviewRepository::review)
                .list());
    }

    /** The scope's items about a text with this hash that still wait or that a person discarded, newest first. */
    public List<Review> heldOrDiscarded(ScopeRef scopeRef, byte[] contentHash) {
        return database.query(sql -> sql.select("""
                        select r.* from memory_versions v
                        join memories m on m.id = v.memory_id
                        join reviews r on r.memory_id = m.id
                        where v.content_hash = ? and m.shelf_id = ? and v.number = m.latest_version and m.status <> 'active'
                          and (r.status = 'pending' or r.status = 'discarded' and m.decided_by_person)
                        order by r.id desc
                        """, contentHash, scopeRef)
                .map(ReviewRepository::review)
                .list());
    }

    public Set<MemoryId> refusedAmong(Collection<MemoryId> ids) {
        return database.query(sql -> sql.createQuery("select id from memories m where id = any(:ids) and " + REFUSED)
                .bindArray("ids", Long.class, ids.stream().map(MemoryId::value).toList())
                .mapTo(MemoryId.class)
                .set());
    }

    public void close(long id, Review.Status status, Actor actor, @Nullable MemoryId result) {
        database.execute(sql -> sql.createUpdate("""
                        update reviews set status = :status, resolved_at = now(), resolved_by = :user, result_id = :result
                        where id = :id
                        """)
                .bind("status", status)
                .bind("user", actor.userId())
                .bind("result", number(result))
                .bind("id", id)
                .execute());
    }

    /** Notes which memories end if the item is approved, and says so in its reason. */
    void addEndings(long id, List<MemoryId> added) {
        if (added.isEmpty()) {
            return;
        }
        List<Long> all = Stream.concat(endings(id).stream(), added.stream())
                .map(MemoryId::value)
                .distinct()
                .toList();
        database.execute(sql -> sql.createUpdate("""
                        update reviews
                        set ends = :ends, reason = regexp_replace(reason, ' Approving it ends .*', '')
                            || ' Approving it ends the memories with these ids: ' || array_to_string(cast(:ends as bigint[]), ', ') || '.'
                        where id = :id
                        """)
                .bindArray("ends", Long.class, all)
                .bind("id", id)
                .execute());
    }

    List<MemoryId> endings(long id) {
        return database.list(MemoryId.class, "select unnest(ends) from reviews where id = ?", id);
    }

    /** The pending items that flag a possible conflict with this memory, newest first. */
    public List<Review> nearMissesOf(MemoryId id) {
        return database.query(
                sql -> sql.select("""
                        select * from reviews where related_id = ? and code = 'near_miss' and status = 'pending'
                        order by id desc
                        """, id).map(ReviewRepository::review).list());
    }

    /** The memories that share an item with this one, whether it waits or was answered. */
    public List<MemoryId> comparedWith(MemoryId id) {
        return database.query(
                sql -> sql.createQuery("""
                        select case when memory_id = :id then related_id else memory_id end from reviews
                        where (memory_id = :id or related_id = :id) and related_id is not null and status <> 'withdrawn'
                        """).bind("id", id).mapTo(MemoryId.class).list());
    }

    /** Changes which memory a review item conflicts with. */
    public void restate(long id, ReviewReason doubt) {
        database.update(
                "update reviews set related_id = ?, reason = ? where id = ?",
                number(doubt.related()),
                doubt.reason(),
                id);
    }

    /** Makes the pending items that conflict with one memory conflict with the memory that has taken over its text. */
    public void redirect(MemoryId from, MemoryId to) {
        database.execute(
                sql -> sql.createUpdate("""
                        update reviews
                        set related_id = :to, reason = regexp_replace(reason, '(?<=memory )[0-9]+', cast(:to as text))
                        where related_id = :from and memory_id <> :to and status = 'pending'
                        """).bind("from", from).bind("to", to).execute());
    }

    /** Withdraws the pending items about a memory that is no longer active, and those that flag a conflict with it. */
    public void withdrawAbout(MemoryId id) {
        database.execute(sql -> sql.createUpdate("""
                        update reviews r set status = 'withdrawn', resolved_at = now()
                        where status = 'pending' and (memory_id = :id or related_id = :id and code = 'near_miss')
                        """).bind("id", id).execute());
    }

    /** The items that {@link #withdrawAbout} would withdraw. */
    public List<Long> pendingAbout(MemoryId id) {
        return database.query(
                sql -> sql.createQuery("""
                        select id from reviews
                        where status = 'pending' and (memory_id = :id or related_id = :id and code = 'near_miss')
                        """).bind("id", id).mapTo(Long.class).list());
    }

    /** Asks withdrawn questions again, unless one of their memories has gone meanwhile. */
    public void reopen(List<Long> ids) {
        database.execute(
                sql -> sql.createUpdate("""
                        update reviews r set status = 'pending', resolved_at = null
                        where id = any(:ids) and status = 'withdrawn' and not exists (
                            select from memories
                            where id in (r.memory_id, r.related_id) and status in ('archived', 'deleted'))
                        """).bindArray("ids", Long.class, ids).execute());
    }

    private static @Nullable Long number(@Nullable MemoryId id) {
        return id == null ? null : id.value();
    }

    private static @Nullable MemoryId memoryId(ResultSet row, String column) throws SQLException {
        long id = row.getLong(column);
        return row.wasNull() ? null : new MemoryId(id);
    }

    private static Review review(ResultSet row, StatementContext context) throws SQLException {
        return new Review(
                row.getLong("id"),
                row.getLong("space_id"),
                new MemoryId(row.getLong("memory_id")),
                new ReviewReason(
                        row.getString("code"),
                        row.getString("reason"),
                        memoryId(row, "related_id"),
                        row.getBoolean("replaces"),
                        row.getBoolean("refused")),
                SqlTypes.labelled(row, "status", Review.Status.class),
                SqlTypes.instant(row, "created_at"),
                SqlTypes.optionalInstant(row, "resolved_at"),
                memoryId(row, "result_id"));
    }
}
