package dev.cairn.domain.spi;

/**
 * An SQL condition that selects the rows of a table {@code t} that an erasure may touch.
 *
 * @param counted whether receipts count the matching rows. It is false if the rows may belong to scopes or spaces that
 *     the caller cannot read, because a count would reveal their content.
 */
public record RowSelection(String condition, boolean counted) {
    /** Selects by scope, in a table with {@code shelf_id}. */
    public static final RowSelection ON_SCOPE = where("t.shelf_id = any(:shelves)");

    /** Selects by space, in a table with {@code space_id} and no scope. */
    public static final RowSelection IN_SPACE = new RowSelection("t.space_id = any(:spaces)", false);

    /** Selects by space and scope name, in a table with {@code space_id} and {@code scope}. */
    public static final RowSelection IN_SCOPE =
            where("t.space_id = any(:spaces) and (cardinality(:scopes) = 0 or t.scope = any(:scopes))");

    /** The condition for the rows that the erasing user wrote. */
    public static final String BY_USER = "t.author_id = :user";

    /** Selects no rows, for a table that has nothing to scan. */
    public static final RowSelection NONE = where("false");

    /** The condition may use {@code :user, :spaces, :administered, :shelves, :scopes} and {@code :published}. */
    public static RowSelection where(String condition) {
        return new RowSelection(condition, true);
    }

    /** Selects the rows whose parent row, in a table with {@code shelf_id}, is in one of the erasure's scopes. */
    public static RowSelection under(String parent, String column) {
        return where("t.%s in (select id from %s where shelf_id = any(:shelves))".formatted(column, parent));
    }

    public RowSelection and(String more) {
        return new RowSelection("(" + condition + ") and (" + more + ")", counted);
    }

    public RowSelection or(String more) {
        return new RowSelection("(" + condition + ") or (" + more + ")", counted);
    }
}
