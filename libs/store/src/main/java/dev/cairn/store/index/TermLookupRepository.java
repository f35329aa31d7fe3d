package dev.cairn.store.index;

import dev.cairn.core.archive.Role;
import dev.cairn.store.Database;
import dev.cairn.store.DirectQuery;
import dev.cairn.store.archive.ArchiveCipher;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds the entries that contain the largest number of the given terms. It uses no vectors or scores, so it takes a
 * millisecond or two.
 */
@Singleton
public class TermLookupRepository {
    /**
     * Terms are chosen, rarest first, while together they occur in at most this many entries. This bounds the time of a
     * lookup in a scope of any size.
     */
    private static final int MOST_READ = 2_000;

    private static final int FOUND = 24;

    /** The SQL condition that a turn is short. A longer one is a pasted document, and slow to read. */
    private static final String SHORT = "(select octet_length(content) < 40000 from turns where id = e.turn_id)";

    private static final String RANKED = """
            select e.* from unnest(:shelves) h (id),
                lateral (select * from index_entries
                         where shelf_id = h.id and terms @@ (select cast(:selector as tsquery)) and %s offset 0) e
            order by length(ts_filter(setweight(e.terms, 'A', cast(:terms as text[])), '{a}')) desc, e.at desc, e.id desc
            offset 0
            """;

    private static final String MEMORIES = "select o.id from (%s) o where %s limit %d"
            .formatted(RANKED.formatted("version_id is not null"), EntryFilter.admits("o.id", true), FOUND);

    private static final String PASSAGES = """
            select %s from (%s) e
            where e.space_id = any (:spaces) and %s and %s
              and (select external_id from sessions where id = e.session_id) is distinct from cast(:except as text)
            limit %d
            """.formatted(
                    IndexedPassage.COLUMNS, RANKED.formatted("role = any (:roles)"), EntryFilter.PASSAGE, SHORT, FOUND);

    private static final String LINES = """
            select %s from index_entries e
            where e.session_id = :archive and e.ordinal = 0 and e.line between :first and :last and %s and %s
            order by e.line
            """.formatted(IndexedPassage.COLUMNS, EntryFilter.PASSAGE, SHORT);

    private static final String CALLS_BEFORE = """
            select %s from index_entries said,
                lateral (select * from index_entries
                         where session_id = said.session_id and ordinal = 0 and role = 'tool'
                           and line between said.line - 2 and said.line - 1 offset 0) e
            where said.id = any (:entries) and e.terms @@ (select cast(:selector as tsquery))
              and 2 * length(ts_filter(setweight(e.terms, 'A', cast(:terms as text[])), '{a}')) > :count and %s and %s
            """.formatted(IndexedPassage.COLUMNS, EntryFilter.PASSAGE, SHORT);

    private final Database database;
    private final ArchiveCipher cipher;
    private final KeywordSearchRepository lexical;

    TermLookupRepository(Database database, ArchiveCipher cipher, KeywordSearchRepository lexical) {
        this.database = database;
        this.cipher = cipher;
        this.lexical = lexical;
    }

    /** Returns the terms to search by, which are the rarest of those that occur in the view. */
    public List<String> rarest(IndexView view, Collection<String> terms) {
        List<String> rarest = new ArrayList<>();
        long entries = 0;
        for (Map.Entry<String, Long> term : lexical.frequencies(view, terms).entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .toList()) {
            entries += term.getValue();
            if (entries <= MOST_READ || rarest.isEmpty()) {
                rarest.add(term.getKey());
            }
        }
        return rarest;
    }

    /** Returns the entry ids of the memories that contain the most terms. */
    public List<Long> memories(EntryFilter filter, List<String> terms) {
        return ForcedIndexPlan.list(database, MEMORIES, query -> bind(query, filter, terms), row -> row.getLong(1));
    }

    /** Finds passages of these roles in these spaces, leaving out the session whose external id is {@code except}. */
    public List<IndexedPassage> passages(
            EntryFilter filter, List<String> terms, Set<Role> roles, Set<Long> spaces, String except) {
        return ForcedIndexPlan.list(
                database,
                PASSAGES,
                query -> bind(query, filter, terms)
                        .bindArray(
                                "roles",
                                String.class,
                                roles.stream().map(Role::label).toList())
                        .bindArray("spaces", Long.class, spaces)
                        .bind("except", except),
                row -> IndexedPassage.read(row, cipher));
    }

    /** Finds the tool calls that come one or two turns before these entries and contain more than half of the terms. */
    public List<IndexedPassage> callsBefore(EntryFilter filter, List<String> terms, List<Long> entryIds) {
        return ForcedIndexPlan.list(
                database,
                CALLS_BEFORE,
                query -> bind(query, filter, terms)
                        .bindArray("entries", Long.class, entryIds)
                        .bind("count", terms.size()),
                row -> IndexedPassage.read(row, cipher));
    }

    /**
     * Returns the first passage of each of the session's turns with a line number from {@code first} to {@code last},
     * in order. Very long turns, and passages that the filter rejects, are left out.
     */
    public List<IndexedPassage> lines(EntryFilter filter, long sessionId, int first, int last) {
        return ForcedIndexPlan.list(
                database,
                LINES,
                query -> filter.bind(query)
                        .bind("archive", sessionId)
                        .bind("first", first)
                        .bind("last", last),
                row -> IndexedPassage.read(row, cipher));
    }

    private DirectQuery bind(DirectQuery query, EntryFilter filter, List<String> terms) {
        List<String> forms =
                terms.stream().flatMap(term -> cipher.forms(term).stream()).toList();
        return filter.bind(query)
                .bindArray("terms", String.class, forms)
                .bind("selector", forms.stream().map(EntryTerms::quoted).collect(Collectors.joining(" | ")));
    }
}
