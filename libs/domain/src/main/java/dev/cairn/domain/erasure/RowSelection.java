package dev.cairn.domain.erasure;

/**
 * Which rows of a table {@code t} are within an erasure's reach.
 *
 * @param counted false where the rows may belong to scopes or spaces that the caller cannot read, so that a count
 *     would tell what is in them
 */
record RowSelection(String condition, boolean counted) {
    /** For a table with {@code scope_id}. */
    static final RowSelection ON_SCOPE = where("t.shelf_id = any(:shelves)");

    /** For a table with {@code space_id} and no scope. */
    static final RowSelection IN_SPACE = new RowSelection("t.space_id = any(:spaces)", false);

    /** For a table with {@code space_id} and {@code scope}. */
    static final RowSelection IN_SCOPE =
            where("t.space_id = any(:spaces) and (cardinality(:scopes) = 0 or t.scope = any(:scopes))");

    /** For a table that has nothing to scan. */
    static final RowSelection NONE = where("false");

    /** The condition may use {@code :user, :spaces, :administered, :scopes, :scopes} and {@code :published}. */
    static RowSelection where(String condition) {
        return new RowSelection(condition, true);
    }

    /** For a table whose column points to a row of a table with {@code scope_id}. */
    static RowSelection under(String parent, String column) {
        return where("t.%s in (select id from %s where shelf_id = any(:shelves))".formatted(column, parent));
    }

    RowSelection and(String more) {
        return new RowSelection("(" + condition + ") and (" + more + ")", counted);
    }

    RowSelection or(String more) {
        return new RowSelection("(" + condition + ") or (" + more + ")", counted);
    }
}
