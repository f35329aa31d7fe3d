package dev.cairn.domain.memories;

import dev.cairn.core.archive.Session;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.domain.jobs.IdempotencyService;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;

/** Finds what must be erased together with a memory, and removes memories for good. */
@Singleton
public class MemoryErasureRepository {
    private static final String ERASED_REASON = "It was held because of a memory that has since been erased.";

    /**
     * JSON paths to the memory ids in a reply that was stored for an idempotency key: the {@code id} of a memory or
     * publication, and any {@code memory_id}.
     */
    private static final List<String> NAMED_IN_REPLY = List.of(
            "strict $.** ? (exists(@.key) || exists(@.ref)) ? (exists(@.id)).id",
            "strict $.** ? (exists(@.memory_id)).memory_id");

    private final Database database;

    MemoryErasureRepository(Database database) {
        this.database = database;
    }

    /** Returns the content and detail of every version of the memories. */
    public List<String> wordings(Collection<MemoryId> memories) {
        return database.list(String.class, """
                select distinct words from memory_versions, unnest(array[content, detail]) words
                where memory_id = any(?) and words is not null
                """, SqlTypes.ids(memories));
    }

    /**
     * Returns the given memories that still exist. It adds each memory that was held for review and whose text was then
     * accepted as a new version of a given memory.
     */
    public Set<MemoryId> withAcceptedCandidates(Collection<MemoryId> memories) {
        return ids(memories, """
                select id from memories where id = any(:ids)
                union select memory_id from reviews where result_id = any(:ids)
                """);
    }

    /** Returns the duplicates that were merged into the memories, directly or through earlier merges. */
    public Set<MemoryId> mergedInto(Collection<MemoryId> memories) {
        return ids(memories, """
                with recursive same (id) as (
                    select id from memories where id = any(:ids)
                    union
                    select m.id from same join promoted_changes kept on kept.memory_id = same.id
                    join proposals p on p.id = kept.proposal_id and p.kind = 'merge'
                        and cast(p.plan #>> '{subjects,0,seen,id}' as bigint) = same.id
                    join promoted_changes merged on merged.proposal_id = p.id
                    join memories m on m.id = merged.memory_id and m.status <> 'active')
                select id from same where id <> all(:ids)
                """);
    }

    /**
     * Returns those of the given memories that are summaries, episode cards (short records of what happened in a
     * session), or not active.
     */
    public Set<MemoryId> derivedOrInactive(Collection<MemoryId> memories) {
        return ids(memories, """
                select id from current_memories where id = any(:ids)
                  and (status <> 'active' or kind = 'summary' or kind = 'episode' and key ~ '^episode-.*-[0-9a-f]{8}$')
                """);
    }

    /**
     * Follows the given memories to their shared copies in team spaces. Returns each other team memory that got such a
     * copy's text as a new version, when the copy was accepted in review.
     */
    public Set<MemoryId> teamMemoriesWithCopiedText(Collection<MemoryId> memories) {
        return ids(memories, """
                select r.result_id from erasable_copies c join reviews r on r.memory_id = c.copy_id
                where c.source_id = any(:ids) and r.result_id <> c.copy_id
                """);
    }

    /** Returns the id of each memory's space. */
    public Map<MemoryId, Long> spaces(Collection<MemoryId> memories) {
        return database.query(sql -> query(sql, memories, "select id, space_id from memories where id = any(:ids)")
                .map((row, context) -> Map.entry(new MemoryId(row.getLong(1)), row.getLong(2)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    /** Returns whether all the memories are in this space, and have no copy in another. */
    public boolean existOnlyIn(long spaceId, Collection<MemoryId> memories) {
        return spaces(memories).values().stream().allMatch(space -> space == spaceId)
                && count(memories).getOrDefault("copies", 0) == 0;
    }

    /**
     * Returns whether a person has decided on any of the memories, or on a shared copy that would be erased with one.
     */
    public boolean anyDecidedByPerson(Collection<MemoryId> memories) {
        return !ids(memories, """
                select id from memories where id = any(:ids) and decided_by_person
                union select m.id from erasable_copies c join memories m on m.id = c.copy_id
                where c.source_id = any(:ids) and not c.published and m.decided_by_person
                """).isEmpty();
    }

    /** Counts the rows that are erased together with the memories, under the names that an erasure receipt uses. */
    public Map<String, Integer> count(Collection<MemoryId> memories) {
        return database.query(sql -> query(sql, memories, """
                select 'versions', count(*) from memory_versions where memory_id = any(:ids)
                union all select 'review_items', count(*) from reviews where memory_id = any(:ids)
                union all select 'copies', count(*) from erasable_copies where source_id = any(:ids)
                """)
                .map((row, context) -> Map.entry(row.getString(1), row.getInt(2)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    /**
     * Deletes the memories. Foreign keys delete their versions, evidence, index entries and review items, and a trigger
     * their shared copies.
     */
    public void remove(Collection<MemoryId> memories) {
        long[] ids = SqlTypes.ids(memories);
        eraseReplies(ids);
        database.update("""
                insert into erased_copies select source_id, space_id, source_version from copies
                where copy_id = any(?) and source_id <> all(?) and not published
                on conflict do nothing
                """, ids, ids);
        // The reason in a review item about another memory may quote an erased memory.
        database.update("""
                update reviews set reason = ?, replaces = false,
                    resolved_at = case when status = 'pending' and code = 'near_miss' then now() else resolved_at end,
                    status = case when status = 'pending' and code = 'near_miss' then 'withdrawn' else status end
                where related_id = any(?)
                """, ERASED_REASON, ids);
        database.update("delete from memories where id = any(?)", ids);
    }

    /**
     * Clears a session's metadata, and deletes its summaries and the records of which memories cited its purged turns.
     * Purging the session's turns leaves all of these in place.
     */
    public void removeDerived(Session session) {
        database.update("update sessions set metadata = '{}' where id = ?", session.id());
        database.update("delete from purged_evidence where session_id = ?", session.id());
        database.update("select outdate_derived('{}', array[cast(? as bigint)], true)", session.id());
    }

    /** Clears the working memory that was written in the session, or that the session closed. */
    public int clearNotes(Session session) {
        return database.update("""
                update working_memories set state = null, finished = '{}', version = version + 1
                where shelf_id = ? and user_id = ? and (session = ? or ended_session = ?)
                  and (state is not null or finished <> '{}')
                """, session.scopeRef(), session.authorId(), session.externalId(), session.id());
    }

    /**
     * Clears the replies stored for idempotency keys that contain the id of one of these memories or of a copy.
     * Searching the replies for the memories' text would miss those that show only a key, tags or a publication.
     */
    private void eraseReplies(long[] ids) {
        database.execute(sql -> sql.createUpdate("""
                with gone as (
                    select id, space_id, cast(null as bigint) as author_id from memories where id = any(:ids)
                    union all
                    select copy_id, space_id, author_id from copies where source_id = any(:ids) or copy_id = any(:ids))
                update idempotency_keys set reply = :erased
                where user_id in (select user_id from memberships where space_id in (select space_id from gone)
                                  union select author_id from gone)
                  and exists (select from unnest(:paths) path, jsonb_path_query(reply, cast(path as jsonpath)) named
                              where named #>> '{}' in (select cast(id as text) from gone))
                        """)
                .bind("ids", ids)
                .bind("erased", Json.tree(IdempotencyService.ERASED_REPLY))
                .bindArray("paths", String.class, NAMED_IN_REPLY)
                .execute());
    }

    private Set<MemoryId> ids(Collection<MemoryId> memories, String query) {
        return database.query(
                sql -> query(sql, memories, query).mapTo(MemoryId.class).set());
    }

    private static Query query(Handle sql, Collection<MemoryId> memories, String query) {
        return sql.createQuery(query).bind("ids", SqlTypes.ids(memories));
    }
}
