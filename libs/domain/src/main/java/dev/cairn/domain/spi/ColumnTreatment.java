package dev.cairn.domain.spi;

/** Says how an erasure treats a database column. A match is a place where the column contains the text to be erased. */
public enum ColumnTreatment {
    /** The column holds a turn's text, which may be encrypted. A match is replaced with a placeholder. */
    ARCHIVED,
    /** The column is part of a memory. A match deletes the memory with all its versions. */
    DELETES_MEMORY,
    /** A match removes the row. */
    DELETES_ROW,
    /** A match becomes a placeholder, and the row stays. */
    MASKED,
    /**
     * The column holds a name that callers refer to. It is kept, and the erasure's receipt (its report to the user)
     * lists any match.
     */
    NAME,
    /** The column is computed from another, and is deleted or recomputed whenever that column changes. */
    DERIVED,
    /** The column holds a keyed hash or a key, from which no text can be read. */
    HASH,
    /** The column holds only ids or Cairn's own labels. */
    LABEL,
    /** The column describes a user, a token or the installation, and is deleted with what it describes. */
    ACCOUNT
}
