package dev.cairn.domain.spi;

/** What an erasure does about a column. */
public enum ColumnTreatment {
    /** Words of a turn, which only the archive can read. A match becomes a placeholder. */
    ARCHIVED,
    /** Part of a memory. A match removes the memory with all its versions. */
    TAKES_MEMORY,
    /** A match removes the row. */
    TAKES_ROW,
    /** A match becomes a placeholder, and the row stays. */
    MASKED,
    /** A name by which something is addressed. It outlives an erasure, and the receipt says so if it matches. */
    NAME,
    /** Made from another column, and removed or made again in the transaction that changes that one. */
    DERIVED,
    /** A keyed hash or a key, from which no text can be read. */
    HASH,
    /** One of Cairn's own labels, or ids. */
    LABEL,
    /** Describes a user, a token or the installation, and goes when that is deleted. */
    ACCOUNT
}
