package dev.cairn.domain.erasure;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One table's line in the {@link ErasureCatalogue}. Each method but the last few names columns with one {@link ColumnTreatment}. */
final class TableRule {
    private final String name;
    private final RowSelection rows;
    private final Map<String, ColumnTreatment> columns = new LinkedHashMap<>();
    private String memoryColumn = "";
    private String alsoSet = "";
    private String own = "false";
    private String writtenAt = "";
    private boolean sealed;

    private TableRule(String name, RowSelection rows) {
        this.name = name;
        this.rows = rows;
    }

    static TableRule table(String name, RowSelection rows) {
        return new TableRule(name, rows);
    }

    /** A table with no column to scan. */
    static TableRule table(String name) {
        return new TableRule(name, RowSelection.NONE);
    }

    TableRule archived(String... names) {
        return with(ColumnTreatment.ARCHIVED, names);
    }

    /** {@code idColumn} holds the id of the memory that goes. */
    TableRule takesMemory(String idColumn, List<String> names) {
        memoryColumn = idColumn;
        return with(ColumnTreatment.TAKES_MEMORY, names.toArray(String[]::new));
    }

    TableRule takesRow(String... names) {
        return with(ColumnTreatment.TAKES_ROW, names);
    }

    TableRule masked(String... names) {
        return with(ColumnTreatment.MASKED, names);
    }

    TableRule names(String... names) {
        return with(ColumnTreatment.NAME, names);
    }

    TableRule derived(String... names) {
        return with(ColumnTreatment.DERIVED, names);
    }

    TableRule hashes(String... names) {
        return with(ColumnTreatment.HASH, names);
    }

    TableRule labels(String... names) {
        return with(ColumnTreatment.LABEL, names);
    }

    TableRule account(String... names) {
        return with(ColumnTreatment.ACCOUNT, names);
    }

    /** An assignment to make whenever a row is masked. */
    TableRule alsoSetting(String assignment) {
        alsoSet = ", " + assignment;
        return this;
    }

    /** Says that its values are sealed when the archive has a key. */
    TableRule sealed() {
        sealed = true;
        return this;
    }

    /** Which rows an erasure takes in a space where it may take only its user's words. Without this, none. */
    TableRule own(String condition) {
        own = condition;
        return this;
    }

    /** Says that its rows are people's work, and which column tells when one was written. */
    TableRule work(String timeColumn) {
        writtenAt = timeColumn;
        return this;
    }

    boolean isWork() {
        return !writtenAt.isEmpty();
    }

    /** Which rows to scan. A confirmed preview spares later work. */
    String condition(boolean ownOnly) {
        RowSelection scanned = ownOnly ? rows.and(own) : rows;
        return (isWork() ? scanned.and("t." + writtenAt + " <= cast(:until as timestamptz)") : scanned).condition();
    }

    boolean isSealed() {
        return sealed;
    }

    String name() {
        return name;
    }

    RowSelection rows() {
        return rows;
    }

    String memoryColumn() {
        return memoryColumn;
    }

    String alsoSet() {
        return alsoSet;
    }

    List<String> columns(ColumnTreatment... anyOf) {
        return columns.keySet().stream()
                .filter(column -> List.of(anyOf).contains(columns.get(column)))
                .toList();
    }

    private TableRule with(ColumnTreatment treatment, String... names) {
        for (String column : names) {
            columns.put(column, treatment);
        }
        return this;
    }
}
