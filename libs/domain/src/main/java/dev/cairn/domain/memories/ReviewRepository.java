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
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stores review items. Changing one needs the lock of its memory's scope. */
@Singleton
public class ReviewRepository {
    /**
     * An SQL condition that is true if memory {@code m} is not active, the admission gate refused its text, and nobody
     * has approved that text in review.
     */
    static final String REFUSED = """
            (m.status <> 'active' and exists (select from reviews where memory_id = m.id and refused and result_id is null))
            """;

    /** The columns of a review item {@code r}, as the fields of {@link Review}. */
    private static final String COLUMNS = """
            r.*, json_build_object(
                'code', r.code, 'reason', r.reason, 'related', r.related_id, 'replaces', r.replaces, 'refused', r.refused
            ) as doubt
            """;

    private static final String SELECT = "select " + COLUMNS + " from reviews r ";

    /**
     * An SQL condition for the pending items that are about a memory, or that flag a near miss (a possible conflict)
     * with it. Bind the memory's id twice.
     */
    private static final String PENDING_ABOUT =
            "status = 'pending' and (memory_id = ? or related_id = ? and code = 'near_miss')";

    private final Database database;

    ReviewRepository(Database database) {
        this.database = database;
    }

    public Review add(Memory memory, ReviewReason doubt) {
        String insert = """
                insert into reviews as r (space_id, shelf_id, memory_id, related_id, replaces, refused, code, reason, status, created_at)
                values (?, ?, ?, ?, ?, ?, ?, ?, 'pending', now()) returning
                """ + COLUMNS;
        return database.one(
                Review.class,
                insert,
                memory.spaceId(),
                memory.scopeRef(),
                memory.id(),
                doubt.related(),
                doubt.replaces(),
                doubt.refused(),
                doubt.code(),
                doubt.reason());
    }

    public Optional<Review> find(Visibility visibility, long id) {
        return database.query(sql -> sql.createQuery(SELECT + "where" + VisibilitySql.rows("r") + "and id = :id")
                .bind("visibility", visibility)
                .bind("id", id)
                .mapTo(Review.class)
                .findOne());
    }

    /** Lists review items, oldest first. A null scope means every scope. */
    public Page<Review> list(Visibility visibility, @Nullable Scope scope, Review.Status status, PageRequest page) {
        List<Review> rows = database.query(sql -> sql.createQuery(SELECT + """
                        join shelves s on s.id = r.shelf_id
                        where %s and r.status = :status and r.id > :after
                          and s.scope = coalesce(:scope, s.scope)
                        order by r.id limit :limit
                        """.formatted(VisibilitySql.rows("r")))
                .bind("visibility", visibility)
                .bind("status", status)
                .bind("after", page.after())
                .bind("scope", scope == null ? null : scope.name())
                .bind("limit", page.limit() + 1)
                .mapTo(Review.class)
                .list());
        return Page.of(rows, page.limit(), Review::id);
    }

    public List<Review> pendingOn(Memory memory) {
        return database.list(
                Review.class, SELECT + "where memory_id = ? and status = 'pending' order by id", memory.id());
    }

    /**
     * Returns the review items about the scope's inactive memories whose latest text has this hash, newest first. Only
     * items that are pending, or that a person discarded, are included.
     */
    public List<Review> heldOrDiscarded(ScopeRef scopeRef, byte[] contentHash) {
        return database.list(Review.class, SELECT + """
                join memories m on m.id = r.memory_id join memory_versions v on v.memory_id = m.id
                where v.content_hash = ? and m.shelf_id = ? and v.number = m.latest_version and m.status <> 'active'
                  and (r.status = 'pending' or r.status = 'discarded' and m.decided_by_person)
                order by r.id desc
                """, contentHash, scopeRef);
    }

    public Set<MemoryId> refusedAmong(Collection<MemoryId> ids) {
        return Set.copyOf(database.list(
                MemoryId.class, "select id from memories m where id = any(?) and " + REFUSED, SqlTypes.ids(ids)));
    }

    public void close(long id, Review.Status status, Actor actor, @Nullable MemoryId result) {
        database.update("""
                update reviews set status = ?, resolved_at = now(), resolved_by = ?, result_id = ? where id = ?
                """, status, actor.userId(), result, id);
    }

    /** Adds to the memories that will be ended if the item is approved, and lists their ids in the item's reason. */
    void addEndings(long id, List<MemoryId> added) {
        if (added.isEmpty()) {
            return;
        }
        long[] all = SqlTypes.ids(
                Stream.concat(endings(id).stream(), added.stream()).distinct().toList());
        database.update("""
                update reviews
                set ends = ?, reason = regexp_replace(reason, ' Approving it ends .*', '')
                    || ' Approving it ends the memories with these ids: ' || array_to_string(cast(? as bigint[]), ', ') || '.'
                where id = ?
                """, all, all, id);
    }

    List<MemoryId> endings(long id) {
        return database.list(MemoryId.class, "select unnest(ends) from reviews where id = ?", id);
    }

    /** Returns the pending items that flag a possible conflict with this memory, newest first. */
    public List<Review> nearMissesOf(MemoryId id) {
        return database.list(
                Review.class,
                SELECT + "where related_id = ? and code = 'near_miss' and status = 'pending' order by id desc",
                id);
    }

    /** Returns the memories that a review item has already paired with this memory. Withdrawn items are ignored. */
    public List<MemoryId> comparedWith(MemoryId id) {
        return database.list(MemoryId.class, """
                select case when memory_id = ? then related_id else memory_id end from reviews
                where (memory_id = ? or related_id = ?) and related_id is not null and status <> 'withdrawn'
                """, id, id, id);
    }

    /** Changes which memory a review item conflicts with. */
    public void changeConflict(long id, ReviewReason doubt) {
        database.update(
                "update reviews set related_id = ?, reason = ? where id = ?", doubt.related(), doubt.reason(), id);
    }

    /**
     * Points the pending items that flag a conflict with {@code from} at {@code to} instead. Call this when the text of
     * {@code from} has become a version of {@code to}.
     */
    public void redirect(MemoryId from, MemoryId to) {
        database.execute(
                sql -> sql.createUpdate("""
                        update reviews
                        set related_id = :to, reason = regexp_replace(reason, '(?<=memory )[0-9]+', cast(:to as text))
                        where related_id = :from and memory_id <> :to and status = 'pending'
                        """).bind("from", from).bind("to", to).execute());
    }

    /** Withdraws the pending items about this memory, and those that flag a near miss (a possible conflict) with it. */
    public void withdrawAbout(MemoryId id) {
        database.update("update reviews set status = 'withdrawn', resolved_at = now() where " + PENDING_ABOUT, id, id);
    }

    /** Returns the ids of the items that {@link #withdrawAbout} would withdraw. */
    public List<Long> pendingAbout(MemoryId id) {
        return database.list(Long.class, "select id from reviews where " + PENDING_ABOUT, id, id);
    }

    /** Makes withdrawn items pending again, unless one of their memories has since been archived or deleted. */
    public void reopen(List<Long> ids) {
        database.execute(
                sql -> sql.createUpdate("""
                        update reviews r set status = 'pending', resolved_at = null
                        where id = any(:ids) and status = 'withdrawn' and not exists (
                            select from memories
                            where id in (r.memory_id, r.related_id) and status in ('archived', 'deleted'))
                        """).bindArray("ids", Long.class, ids).execute());
    }
}
