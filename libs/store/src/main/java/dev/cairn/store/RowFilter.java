package dev.cairn.store;

import dev.cairn.core.archive.Role;
import dev.cairn.core.memory.Kind;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/**
 * The filter that a caller puts on a search or a list, with the SQL conditions that apply it. Only memories have tags
 * and kinds, so filtering by those excludes turns. Only turns have roles, so filtering by role excludes memories.
 *
 * @param metadata a predicate in the SQL/JSON path language
 * @param until the end of the period, which is not included
 */
public record RowFilter(
        @Nullable String metadata,
        List<String> tags,
        Set<Kind> kinds,
        Set<Role> roles,
        @Nullable String source,
        @Nullable Instant since,
        @Nullable Instant until) {
    public static final RowFilter NONE = new RowFilter(null, List.of(), Set.of(), Set.of(), null, null, null);

    private static final String METADATA =
            "(cast(:onlyMetadata as text) is null or %s.metadata @@ (select cast(:onlyMetadata as jsonpath)))";
    private static final String PERIOD = """
            %1$s >= coalesce(cast(:onlySince as timestamptz), '-infinity')
            and %1$s < coalesce(cast(:onlyUntil as timestamptz), 'infinity')
            """;

    /**
     * Returns the SQL condition for a memory version. {@code row} is the alias of a table with the columns of
     * {@code memory_versions}, and {@code idColumn} names its column for the version's id.
     */
    public static String version(String row, String idColumn) {
        return """
                (not :filtered or cardinality(:onlyRoles) = 0 and %3$s and %4$s
                 and %1$s.tags @> cast(:onlyTags as text[]) and (cardinality(:onlyKinds) = 0 or %1$s.kind = any (:onlyKinds))
                 and (cast(:onlySource as text) is null or :onlySource in (
                     select (select source from sessions where id = cited.session_id)
                     from cited_sessions cited where cited.version_id = %1$s.%2$s)))
                """.formatted(row, idColumn, METADATA.formatted(row), PERIOD.formatted(row + ".valid_from"));
    }

    /** Returns the condition for a turn or a passage: a row with {@code session_id}, {@code role} and {@code at}. */
    public static String said(String row) {
        return """
                (not :filtered or cardinality(:onlyTags) + cardinality(:onlyKinds) = 0 and %2$s
                 and (cardinality(:onlyRoles) = 0 or %1$s.role = any (:onlyRoles))
                 and (select %3$s and held.source = coalesce(:onlySource, held.source)
                      from sessions held where held.id = %1$s.session_id))
                """.formatted(row, PERIOD.formatted(row + ".at"), METADATA.formatted("held"));
    }

    public boolean narrows() {
        return !equals(NONE);
    }

    public Query bind(Query query) {
        return query.bindMap(values());
    }

    /** Returns the values of the named parameters that the conditions use. */
    public Map<String, @Nullable Object> values() {
        Map<String, @Nullable Object> values = new HashMap<>();
        values.put("filtered", narrows());
        values.put("onlyMetadata", metadata);
        values.put("onlyTags", tags.toArray(String[]::new));
        values.put("onlyKinds", kinds.stream().map(Kind::label).toArray(String[]::new));
        values.put("onlyRoles", roles.stream().map(Role::label).toArray(String[]::new));
        values.put("onlySource", source);
        values.put("onlySince", since);
        values.put("onlyUntil", until);
        return values;
    }
}
