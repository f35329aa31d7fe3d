package dev.cairn.store.index;

import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;

/**
 * Finds where later sessions returned to the work of an earlier exchange. An exchange is a user's prompt with the tool
 * calls and replies that follow it. A user who changes a decision often names neither it nor its subject ("make it
 * 12"), but the agent's edits and reply then repeat the rare words, names and paths of the earlier exchange.
 */
@Singleton
public class FollowUpRepository {
    /**
     * An exchange's terms are taken from at most this many of its first messages and file edits. Only the
     * {@link #LINES} turns after its prompt are considered.
     */
    private static final int TURNS = 8;

    private static final int LINES = 60;

    /**
     * This many of an exchange's rarest terms are looked up, leaving out any that occur in over {@link #MAX_FREQUENCY}
     * entries.
     */
    private static final int TERMS = 24;

    private static final int MAX_FREQUENCY = 30;

    /**
     * A term's weight is its inverse document frequency, computed as if the scope had this many entries. A fixed size
     * lets one threshold serve every scope.
     */
    private static final int TYPICAL_SCOPE = 300;

    /**
     * This is added to the number of a later exchange's terms, so that a very short exchange cannot rank first because
     * of one word.
     */
    private static final int LENGTH_FLOOR = 20;

    /**
     * The earlier exchange's total weight counts as at least this much, which is about a dozen rare terms. One shared
     * word then cannot make a short exchange match.
     */
    private static final int MIN_WEIGHT = 300;

    private static final String SPEECH_OR_EDIT = "(role <> 'tool' or traits & :noteBits = :edited)";

    private static final String FOLLOW_UPS =
            """
            select lead.id, prompt.turn_id, prompt.ids, later.overlap
            from (select id, shelf_id, session_id, exchange, at from index_entries
                  where id = any (:entries) and (shelf_id = any (:shelves) and exchange is not null
                                                and traits & :otherLanguage = 0) is true) lead,
            lateral (
                select array_agg(term) as terms, array_agg(weight) as weights, greatest(sum(weight), %8$d) as total,
                       cast(string_agg(cast(array_to_tsvector(array[term]) as text), '|') as tsquery) as any_term
                from (select term, ln(1 + %4$d.0::float8 / entries) ^ 2 as weight
                      from (select unnest(tsvector_to_array(terms)) as term, count(*) as own
                            from (select id, terms from index_entries where id = lead.id
                                  union
                                  (select id, terms from index_entries
                                   where session_id = lead.session_id and ordinal = 0 and exchange = lead.exchange
                                     and line between lead.exchange and lead.exchange + %2$d and %7$s
                                   order by line limit %1$d)) turns
                            group by 1) said,
                          lateral (select entries from term_statistics
                                   where shelf_id = lead.shelf_id and term_hash = hashtext(term) offset 0) counted
                      where entries > own and entries <= %5$d
                      order by entries, term collate "C" limit %3$d) rarest) rare,
            lateral (
                select session_id, exchange,
                       (select sum(rare.weights[array_position(rare.terms, term)])
                        from (select distinct unnest(string_to_array(held, ' ')) as term) shared)
                           / sqrt(rare.total * (%6$d + size)) as overlap
                from (select session_id, exchange, sum(length(terms)) as size,
                             string_agg(array_to_string(tsvector_to_array(
                                 ts_filter(setweight(terms, 'A', rare.terms), '{a}')), ' '), ' ') as held
                      from (select * from index_entries
                            where shelf_id = lead.shelf_id and terms @@ rare.any_term offset 0) holder
                      where session_id <> lead.session_id and at > lead.at and %7$s
                      group by 1, 2) exchanges
                order by 3 desc, 1 desc, 2 desc limit :most) later,
            lateral (
                select turn_id, array(select id from index_entries where turn_id = opening.turn_id order by ordinal) as ids
                from index_entries opening
                where session_id = later.session_id and ordinal = 0 and line = later.exchange and role = 'user'
                offset 0) prompt
            where later.overlap >= :least
            order by later.overlap desc
            """.formatted(TURNS, LINES, TERMS, TYPICAL_SCOPE, MAX_FREQUENCY, LENGTH_FLOOR, SPEECH_OR_EDIT, MIN_WEIGHT);

    /**
     * The user's prompt that starts a later exchange, which follows up the passage with the entry id {@code earlier}.
     * The caller must still check that the prompt may be shown.
     *
     * @param passages the ids of the index entries of the prompt's turn, in order
     * @param overlap how much of the earlier exchange's rare words the later one repeats
     */
    public record FollowUp(long earlier, long turnId, List<Long> passages, double overlap) {}

    /**
     * Tells the query how to read an entry's traits, which are bit flags that describe the passage.
     *
     * @param noteMask the bits that encode the kind of a tool call
     * @param edited the value of those bits for an edit
     * @param otherLanguage the bit of a passage that is neither English nor Chinese
     */
    public record TraitBits(int noteMask, int edited, int otherLanguage) {}

    private final Database database;

    FollowUpRepository(Database database) {
        this.database = database;
    }

    /**
     * Returns up to {@code most} follow-ups for each passage, with an overlap of at least {@code least}, the greatest
     * overlap first. A passage in neither English nor Chinese gets none. The index keeps the function words of other
     * languages, and they would be mistaken for rare words.
     */
    public List<FollowUp> of(EntryFilter filter, Collection<Long> passages, TraitBits bits, int most, double least) {
        if (passages.isEmpty()) {
            return List.of();
        }
        return ForcedIndexPlan.list(
                database,
                FOLLOW_UPS,
                query -> filter.bind(query)
                        .bindArray("entries", Long.class, passages)
                        .bind("noteBits", bits.noteMask())
                        .bind("edited", bits.edited())
                        .bind("otherLanguage", bits.otherLanguage())
                        .bind("most", most)
                        .bind("least", least),
                row -> new FollowUp(
                        row.getLong(1),
                        row.getLong(2),
                        List.of((Long[]) row.getArray(3).getArray()),
                        row.getDouble(4)));
    }
}
