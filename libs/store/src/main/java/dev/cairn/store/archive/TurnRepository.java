package dev.cairn.store.archive;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.text.RemovedRanges;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.VisibilitySql;
import dev.cairn.store.index.ForcedIndexPlan;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads, rewrites and purges stored turns, decrypting their text. Purging deletes a turn's text and keeps its row.
 * {@link TurnAppender} adds new turns.
 */
@Singleton
public class TurnRepository {
    private static final String COLUMNS =
            "select id, session_id, line, external_id, role, speaker, at, content, sealed, purged from turns ";
    private static final String VISIBLE = VisibilitySql.bySession("turns");

    /**
     * Turns are read in pages of this many bytes. Limiting their number would not bound memory, as a turn may be 1 MiB.
     */
    public static final int PAGE_BYTES = 4 << 20;

    /**
     * Selects turns by id. Wrapping the visibility condition in "is true" keeps PostgreSQL from using an index for it,
     * so rows are looked up by id.
     */
    private static final String BY_ID =
            COLUMNS + "where id = any(:ids) and (:purgedToo or not purged) and (" + VISIBLE + ") is true";

    private static final String ON_ONE_PAGE =
            BY_ID + " and (select sum(octet_length(content)) from turns where id = any(:ids)) <= " + PAGE_BYTES;

    private final Database database;
    private final ArchiveCipher cipher;
    private final ForgetRequestRepository forgetRequests;

    TurnRepository(Database database, ArchiveCipher cipher, ForgetRequestRepository forgetRequests) {
        this.database = database;
        this.cipher = cipher;
        this.forgetRequests = forgetRequests;
    }

    /**
     * Reads a session's turns with line numbers {@code first} to {@code last} inclusive, in order, except purged ones.
     */
    public List<Turn> lines(Visibility visibility, long sessionId, int first, int last) {
        return database.query(sql -> sql.createQuery(COLUMNS + "where" + VISIBLE
                        + "and not purged and session_id = :session and line between :first and :last order by line")
                .bind("visibility", visibility)
                .bind("session", sessionId)
                .bind("first", first)
                .bind("last", last)
                .map((row, context) -> turn(row))
                .list());
    }

    /** Returns the ids of a session's turns in this range of line numbers, in order, except for purged turns. */
    public List<Long> ids(long sessionId, int first, int last) {
        String query =
                "select id from turns where session_id = ? and line between ? and ? and not purged order by line";
        return database.list(Long.class, query, sessionId, first, last);
    }

    /**
     * Returns the line number at which a page of turns must end, if it starts at {@code first} and may hold
     * {@code bytes}. The result is at most {@code last}. A page has at least one turn, however large.
     */
    public int lastLineWithin(long sessionId, int first, int last, int bytes) {
        return database.one(Integer.class, """
                select coalesce(min(line) - 1, ?) from (
                    select line, sum(octet_length(content)) over (order by line) as through,
                           count(*) filter (where not purged) over (order by line) as turns
                    from turns where session_id = ? and line between ? and ?) counted
                where through > ? and turns > 1
                """, last, sessionId, first, last, bytes);
    }

    /** Returns as many of the first ids as have turns that together fit into {@code bytes}, but always the first id. */
    public List<Long> leading(List<Long> ids, int bytes) {
        return split(ids, bytes).stream().findFirst().orElse(List.of());
    }

    /** Reads any number of turns in the order given, {@link #PAGE_BYTES} at a time, without the purged ones. */
    public Stream<List<Turn>> pages(Visibility visibility, Collection<Long> ids) {
        // The first query returns all the turns if they fit on one page, as they usually do, and otherwise none.
        Map<Long, Turn> all = read(visibility, ids, false, ON_ONE_PAGE);
        return all.isEmpty()
                ? split(ids, PAGE_BYTES).stream().map(page -> inOrder(page, turns(visibility, page)))
                : Stream.of(inOrder(ids, all));
    }

    /** Reads turns as {@link #pages} does, and strikes out the words that a request to forget hides. */
    public Stream<Turn> withoutHiddenWords(Visibility visibility, Collection<Long> ids) {
        return pages(visibility, ids).flatMap(page -> forgetRequests.strikeOutHidden(page).stream());
    }

    private static List<Turn> inOrder(Collection<Long> ids, Map<Long, Turn> turns) {
        return ids.stream().distinct().map(turns::get).filter(Objects::nonNull).toList();
    }

    /**
     * Splits the distinct ids, in order, into pages. A page's turns total at most {@code bytes}, unless it has only
     * one.
     */
    public List<List<Long>> split(Collection<Long> ids, int bytes) {
        if (ids.isEmpty()) {
            return List.of();
        }
        Map<Long, Integer> sizes = database.query(
                sql -> sql.createQuery("select id, octet_length(content) from turns where id = any(:ids)")
                        .bindArray("ids", Long.class, ids)
                        .map((row, context) -> Map.entry(row.getLong(1), row.getInt(2)))
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
        List<List<Long>> runs = new ArrayList<>();
        long room = -1;
        for (long id : new LinkedHashSet<>(ids)) {
            int size = sizes.getOrDefault(id, 0);
            if (size > room) {
                runs.add(new ArrayList<>());
                room = bytes;
            }
            runs.get(runs.size() - 1).add(id);
            room -= size;
        }
        return runs;
    }

    /** Reads turns by id, except for purged ones. */
    public Map<Long, Turn> turns(Visibility visibility, Collection<Long> ids) {
        return turns(visibility, ids, false);
    }

    /** Reads turns by id. With {@code purgedToo}, a purged turn is included with empty text. */
    public Map<Long, Turn> turns(Visibility visibility, Collection<Long> ids, boolean purgedToo) {
        return read(visibility, ids, purgedToo, BY_ID);
    }

    private Map<Long, Turn> read(Visibility visibility, Collection<Long> ids, boolean purgedToo, String sql) {
        if (ids.isEmpty()) {
            return Map.of();
        }
        return ForcedIndexPlan.list(
                        database,
                        sql,
                        query -> query.bind("purgedToo", purgedToo)
                                .bind("visibility", visibility)
                                .bindArray("ids", Long.class, ids),
                        this::turn)
                .stream()
                .collect(Collectors.toMap(Turn::id, turn -> turn));
    }

    /** Finds the ranges of these turns that a deleted memory quotes, by turn id. */
    public Map<Long, RemovedRanges> deletedQuotes(Collection<Long> ids) {
        return database.query(sql -> sql.createQuery("""
                        select turn_id, span_start, span_end from evidence e
                        where turn_id = any(:ids) and (
                            select m.status = 'deleted' from memory_versions v join memories m on m.id = v.memory_id
                            where v.id = e.version_id)
                        """)
                .bindArray("ids", Long.class, ids)
                .map((row, context) -> new Span(row.getLong(1), row.getInt(2), row.getInt(3)))
                .collect(Collectors.groupingBy(
                        Span::turnId, Collectors.collectingAndThen(Collectors.toList(), RemovedRanges::of))));
    }

    /**
     * Replaces a turn's text and speaker, and keeps its hashes. The caller must index it again if the words changed.
     */
    public void rewrite(Turn turn, String text, @Nullable String speaker) {
        String update = "update turns set content = ?, speaker = ?, sealed = ? where id = ? and not purged";
        String content = cipher.hideTurn(turn.sessionId(), turn.line(), text);
        database.update(update, content, cipher.hideSpeaker(speaker), cipher.isOn(), turn.id());
    }

    /**
     * Deletes the turns' text, index entries and evidence. Their ids and hashes stay, so resending them adds nothing.
     */
    public void purge(Collection<Long> ids) {
        database.execute(
                sql -> sql.createUpdate("""
                        update turns set content = '', speaker = null, purged = true where id = any(:ids);
                        delete from index_entries where turn_id = any(:ids);
                        insert into purged_evidence
                        select e.version_id, t.session_id from evidence e join turns t on t.id = e.turn_id
                        where t.id = any(:ids) on conflict do nothing;
                        delete from evidence where turn_id = any(:ids)
                        """).bindArray("ids", Long.class, ids).execute());
    }

    /**
     * Turns off, until the transaction ends, the trigger that deletes summaries whose turns are rewritten or purged.
     */
    public void keepDerived() {
        database.update("set local cairn.keeping_derived = 'on'");
    }

    /** Reads turns of any space, and locks them until the transaction ends. */
    public List<Turn> locked(Collection<Long> ids) {
        return database.query(sql -> sql.createQuery(
                        "select * from turns where id = any(:ids) and not purged order by id for no key update")
                .bindArray("ids", Long.class, ids)
                .map((row, context) -> turn(row))
                .list());
    }

    private Turn turn(ResultSet row) throws SQLException {
        boolean sealed = row.getBoolean("sealed") && !row.getBoolean("purged");
        String content = row.getString("content");
        return new Turn(
                row.getLong("id"),
                row.getLong("session_id"),
                row.getInt("line"),
                row.getString("external_id"),
                SqlTypes.labelled(row, "role", Role.class),
                cipher.revealSpeaker(row.getString("speaker")),
                SqlTypes.instant(row, "at"),
                sealed ? cipher.revealTurn(row.getLong("session_id"), row.getInt("line"), content) : content);
    }
}
