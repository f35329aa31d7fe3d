package dev.cairn.domain.spi;

/**
 * An SQL condition that selects the rows that an erasure may touch. It refers to the table as {@code t}.
 *
 * @param counted whether the erasure's receipt (its report to the caller) counts the matching rows. It is false if the
 *     rows may belong to scopes or spaces that the caller cannot read, because a count would reveal what they hold.
 */
public record ErasureRowSelection(String condition, boolean counted) {
    /** Selects the rows in the erasure's scopes, for a table whose {@code shelf_id} column holds a scope's id. */
    public static final ErasureRowSelection ON_SCOPE = where("t.shelf_id = any(:shelves)");

    /** Selects by space, in a table with {@code space_id} and no scope. */
    public static final ErasureRowSelection IN_SPACE = new ErasureRowSelection("t.space_id = any(:spaces)", false);

    /** Selects by space and scope name, in a table with {@code space_id} and {@code scope}. */
    public static final ErasureRowSelection IN_SCOPE =
            where("t.space_id = any(:spaces) and (cardinality(:scopes) = 0 or t.scope = any(:scopes))");

    /** The condition for the rows that the erasing user wrote. */
    public static final String BY_USER = "t.author_id = :user";

    /** Selects no rows, for a table that has nothing to scan. */
    public static final ErasureRowSelection NONE = where("false");

    /**
     * Creates a selection whose matches are counted. The condition may use these parameters, which describe the
     * erasure: {@code :user}, {@code :spaces}, {@code :administered} (the spaces where the user is an admin), {@code
     * :shelves} (scope ids), {@code :scopes} (scope names, or empty for all) and {@code :published} (whether it covers
     * the user's publications).
     */
    public static ErasureRowSelection where(String condition) {
        return new ErasureRowSelection(condition, true);
    }

    /**
     * Selects the rows whose {@code column} refers to a row of the table {@code parent} in one of the erasure's scopes.
     */
    public static ErasureRowSelection under(String parent, String column) {
        return where("t.%s in (select id from %s where shelf_id = any(:shelves))".formatted(column, parent));
    }

    public ErasureRowSelection and(String more) {
        return new ErasureRowSelection("(" + condition + ") and (" + more + ")", counted);
    }

    public ErasureRowSelection or(String more) {
        return new ErasureRowSelection("(" + condition + ") or (" + more + ")", counted);
    }
}
