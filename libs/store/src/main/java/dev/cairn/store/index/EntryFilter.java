package dev.cairn.store.index;

import dev.cairn.core.memory.Kind;
import dev.cairn.store.DirectQuery;
import dev.cairn.store.RowFilter;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The conditions that an index entry must meet for a search to return it. Status, validity and evidence are read from
 * their own tables, so a change to a memory takes effect in search the moment it commits.
 *
 * @param asOf the time at which entries must have been valid; null for now
 * @param session the session id that the client chose, to take passages from that session alone; null for all sessions
 * @param kinds the kinds of memory wanted; empty for all but Cairn's own summaries, which would compete with their
 *     sources
 * @param injectable true if the results go into an agent's context without its asking; memories of the reference tier
 *     are then left out
 */
public record EntryFilter(
        IndexView view,
        @Nullable Instant asOf,
        @Nullable String session,
        Set<Kind> kinds,
        boolean injectable,
        RowFilter only) {
    static final String TIME = "(select coalesce(cast(:asOf as timestamptz), clock_timestamp()))";

    /**
     * The SQL condition that passage {@code e} may be shown. It must have been said by the time asked about, and not be
     * withheld as a planted instruction. It must not be quoted in full by a deleted memory, nor overlap words that a
     * request to forget has hidden.
     */
    static final String RECALLABLE = """
            not e.withheld and e.at <= (select coalesce(cast(:asOf as timestamptz), 'infinity'))
            and not (:anyDeleted and exists (
                select from evidence c
                where c.turn_id = e.turn_id and c.span_start <= e.span_start and c.span_end >= e.span_end
                  and (select m.status = 'deleted' from memory_versions v join memories m on m.id = v.memory_id
                       where v.id = c.version_id)
                offset 0))
            and not (:anyDeleted and exists (
                select from hidden_spans h
                where h.turn_id = e.turn_id and h.span_start < e.span_end and h.span_end > e.span_start
                offset 0))
            """;

    /**
     * The SQL condition that passage {@code e} may be a hit. Wrapping it in "is true" stops PostgreSQL from using
     * another index for it, so the entry is still looked up by its id.
     */
    static final String PASSAGE = """
            (e.shelf_id = any (:shelves)
             and (cast(:session as text) is null or (select external_id = :session from sessions where id = e.session_id))
             and %s and %s) is true
            """.formatted(RECALLABLE, RowFilter.said("e"));

    /**
     * The SQL condition that version {@code v} of memory {@code m} may be a hit: it is valid at the time asked about,
     * and passes the filter. A copy of another memory is left out if the search also covers the original, and the two
     * have the same text, kind and tier.
     */
    static final String VERSION = """
            v.valid_from <= %1$s and coalesce(least(v.valid_to, v.expires_at), 'infinity') > %1$s
            and (m.status = 'active' or (m.status = 'archived' and m.retired_at > cast(:asOf as timestamptz)))
            and (cardinality(:kinds) = 0 and not m.derived or v.kind = any (:kinds))
            and not (:injectable and v.tier = 'reference') and %2$s
            and not exists (
                select from copies k,
                     lateral (select id, shelf_id, status from memories where id = k.source_id offset 0) source,
                     lateral (select * from memory_versions where memory_id = source.id offset 0) said
                where k.copy_id = m.id and source.shelf_id = any (:shelves) and source.status = 'active'
                  and said.valid_from <= %1$s and coalesce(least(said.valid_to, said.expires_at), 'infinity') > %1$s
                  and (said.content, said.kind, said.tier) = (v.content, v.kind, v.tier)
                offset 0)
            """.formatted(TIME, RowFilter.version("v", "id"));

    public static EntryFilter current(IndexView view) {
        return new EntryFilter(view, null, null, Set.of(), false, RowFilter.NONE);
    }

    public static EntryFilter forInjection(IndexView view, @Nullable Instant asOf) {
        return new EntryFilter(view, asOf, null, Set.of(), true, RowFilter.NONE);
    }

    /**
     * Returns the filter's SQL condition for the entry with this id, as a scalar subquery. PostgreSQL then checks
     * ordered rows one by one and stops at the limit, where a join would check them all first.
     */
    static String admits(String entryId, boolean memory) {
        return memory
                ? """
                (select (select (select %s from memories m where m.id = v.memory_id)
                         from memory_versions v where v.id = e.version_id)
                 from index_entries e where e.id = %s)
                """.formatted(VERSION, entryId)
                : "(:everyPassage or (select %s from index_entries e where e.id = %s))".formatted(PASSAGE, entryId);
    }

    /**
     * Whether the filter restricts by time, session, kind or another field. Few entries may then pass, so a search that
     * takes shortcuts, such as approximate vector search, could find too few.
     */
    public boolean isNarrow() {
        return asOf != null || session != null || !kinds.isEmpty() || only.narrows();
    }

    DirectQuery bind(DirectQuery query) {
        boolean anyDeleted = view.anyDeleted();
        only.values().forEach(query::bind);
        return query.bind("shelves", view.scopeIds())
                .bind("anyDeleted", anyDeleted)
                .bind("everyPassage", !anyDeleted && asOf == null && session == null && !only.narrows())
                .bind("asOf", asOf)
                .bind("session", session)
                .bindArray(
                        "kinds", String.class, kinds.stream().map(Kind::label).toList())
                .bind("injectable", injectable);
    }
}
