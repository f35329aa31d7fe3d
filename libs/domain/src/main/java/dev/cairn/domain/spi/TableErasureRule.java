package dev.cairn.domain.spi;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Says how an erasure treats one table. Most methods assign one {@link ColumnTreatment} to the named columns. */
public final class TableErasureRule {
    private final String name;
    private final ErasureRowSelection rows;
    private final Map<String, ColumnTreatment> columns = new LinkedHashMap<>();
    private String memoryColumn = "";
    private String alsoSet = "";
    private String own = "false";
    private String writtenAt = "";
    private boolean sealed;

    private TableErasureRule(String name, ErasureRowSelection rows) {
        this.name = name;
        this.rows = rows;
    }

    public static TableErasureRule table(String name, ErasureRowSelection rows) {
        return new TableErasureRule(name, rows);
    }

    /** Starts the rule for a table that has no column to scan. */
    public static TableErasureRule table(String name) {
        return new TableErasureRule(name, ErasureRowSelection.NONE);
    }

    public TableErasureRule archived(String... names) {
        return with(ColumnTreatment.ARCHIVED, names);
    }

    /** Names columns whose match erases the memory whose id is in {@code idColumn}. */
    public TableErasureRule deletesMemory(String idColumn, List<String> names) {
        memoryColumn = idColumn;
        return with(ColumnTreatment.DELETES_MEMORY, names.toArray(String[]::new));
    }

    public TableErasureRule deletesRow(String... names) {
        return with(ColumnTreatment.DELETES_ROW, names);
    }

    public TableErasureRule masked(String... names) {
        return with(ColumnTreatment.MASKED, names);
    }

    public TableErasureRule names(String... names) {
        return with(ColumnTreatment.NAME, names);
    }

    public TableErasureRule derived(String... names) {
        return with(ColumnTreatment.DERIVED, names);
    }

    public TableErasureRule hashes(String... names) {
        return with(ColumnTreatment.HASH, names);
    }

    public TableErasureRule labels(String... names) {
        return with(ColumnTreatment.LABEL, names);
    }

    public TableErasureRule account(String... names) {
        return with(ColumnTreatment.ACCOUNT, names);
    }

    /** Adds an SQL assignment that is made whenever a row is masked. */
    public TableErasureRule alsoSetting(String assignment) {
        alsoSet = ", " + assignment;
        return this;
    }

    /** Declares that the table's values are encrypted when the archive has a key. */
    public TableErasureRule sealed() {
        sealed = true;
        return this;
    }

    /**
     * Sets the SQL condition for the rows that the erasing user wrote. In spaces where the user may erase only their
     * own text, just these rows are scanned. By default, no row counts as the user's.
     */
    public TableErasureRule own(String condition) {
        own = condition;
        return this;
    }

    /**
     * Declares that the rows are content that people wrote, not logs, and names the column with the time of writing.
     */
    public TableErasureRule work(String timeColumn) {
        writtenAt = timeColumn;
        return this;
    }

    public boolean isWork() {
        return !writtenAt.isEmpty();
    }

    /**
     * Returns the SQL condition for the rows to scan, which with {@code ownOnly} are just the user's own. In a table
     * declared as {@link #work}, it leaves out rows written after the user previewed the erasure.
     */
    public String condition(boolean ownOnly) {
        ErasureRowSelection scanned = ownOnly ? rows.and(own) : rows;
        return (isWork() ? scanned.and("t." + writtenAt + " <= cast(:until as timestamptz)") : scanned).condition();
    }

    public boolean isSealed() {
        return sealed;
    }

    public String name() {
        return name;
    }

    public ErasureRowSelection rows() {
        return rows;
    }

    public String memoryColumn() {
        return memoryColumn;
    }

    public String alsoSet() {
        return alsoSet;
    }

    public List<String> columns(ColumnTreatment... anyOf) {
        return columns.keySet().stream()
                .filter(column -> List.of(anyOf).contains(columns.get(column)))
                .toList();
    }

    private TableErasureRule with(ColumnTreatment treatment, String... names) {
        for (String column : names) {
            columns.put(column, treatment);
        }
        return this;
    }
}
