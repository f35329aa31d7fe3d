package dev.cairn.store.index;

import dev.cairn.store.SqlTypes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The terms of an entry with their counts.
 *
 * @param length the entry's length in words
 */
public record EntryTerms(Map<String, Integer> counts, int length) {
    /** PostgreSQL drops a term's positions beyond this many. */
    private static final int MAX_POSITIONS = 255;

    public static final EntryTerms NONE = new EntryTerms(Map.of(), 0);

    /** Reads the columns {@code terms}, {@code counts} and {@code length}. */
    static EntryTerms read(ResultSet row) throws SQLException {
        List<String> terms = SqlTypes.strings(row, "terms");
        Integer[] counts = (Integer[]) row.getArray("counts").getArray();
        Map<String, Integer> counted = new HashMap<>();
        for (int i = 0; i < counts.length; i++) {
            counted.put(terms.get(i), counts[i]);
        }
        return new EntryTerms(counted, row.getInt("length"));
    }

    /**
     * Formats the terms as a tsvector literal. PostgreSQL's to_tsvector is not used, because it would split the terms
     * again.
     */
    String tsvector() {
        StringBuilder literal = new StringBuilder();
        counts.forEach((term, count) -> {
            literal.append(quoted(term)).append(":1");
            for (int position = 2; position <= Math.min(count, MAX_POSITIONS); position++) {
                literal.append(',').append(position);
            }
            literal.append(' ');
        });
        return literal.toString();
    }

    static String quoted(String term) {
        return "'" + term.replace("\\", "\\\\").replace("'", "''") + "'";
    }
}
