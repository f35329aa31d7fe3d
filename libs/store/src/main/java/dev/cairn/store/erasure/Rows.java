package dev.cairn.store.erasure;

/**
 * Which rows of a table {@code t} are within an erasure's reach.
 *
 * @param counted false where the rows may belong to scopes or spaces that the caller cannot read, so that a count
 *     would tell what is in them
 */
record Rows(String condition, boolean counted) {
    /** For a table with {@code shelf_id}. */
    static final Rows ON_SHELF = where("t.shelf_id = any(:shelves)");

    /** For a table with {@code space_id} and no scope. */
    static final Rows IN_SPACE = new Rows("t.space_id = any(:spaces)", false);

    /** For a table with {@code space_id} and {@code scope}. */
    static final Rows IN_SCOPE =
            where("t.space_id = any(:spaces) and (cardinality(:scopes) = 0 or t.scope = any(:scopes))");

    /** For a table that has nothing to scan. */
    static final Rows NONE = where("false");

    /** The condition may use {@code :user, :spaces, :administered, :shelves, :scopes} and {@code :published}. */
    static Rows where(String condition) {
        return new Rows(condition, true);
    }

    /** For a table whose column points to a row of a table with {@code shelf_id}. */
    static Rows under(String parent, String column) {
        return where("t.%s in (select id from %s where shelf_id = any(:shelves))".formatted(column, parent));
    }

    Rows and(String more) {
        return new Rows("(" + condition + ") and (" + more + ")", counted);
    }

    Rows or(String more) {
        return new Rows("(" + condition + ") or (" + more + ")", counted);
    }
}
