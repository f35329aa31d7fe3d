package dev.cairn.store.erasure;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One table's line in the {@link Catalogue}. Each method but the last few names columns with one {@link Treatment}. */
final class Table {
    private final String name;
    private final Rows rows;
    private final Map<String, Treatment> columns = new LinkedHashMap<>();
    private String memoryColumn = "";
    private String alsoSet = "";
    private String own = "false";
    private String writtenAt = "";
    private boolean sealed;

    private Table(String name, Rows rows) {
        this.name = name;
        this.rows = rows;
    }

    static Table table(String name, Rows rows) {
        return new Table(name, rows);
    }

    /** A table with no column to scan. */
    static Table table(String name) {
        return new Table(name, Rows.NONE);
    }

    Table archived(String... names) {
        return with(Treatment.ARCHIVED, names);
    }

    /** {@code idColumn} holds the id of the memory that goes. */
    Table takesMemory(String idColumn, List<String> names) {
        memoryColumn = idColumn;
        return with(Treatment.TAKES_MEMORY, names.toArray(String[]::new));
    }

    Table takesRow(String... names) {
        return with(Treatment.TAKES_ROW, names);
    }

    Table masked(String... names) {
        return with(Treatment.MASKED, names);
    }

    Table names(String... names) {
        return with(Treatment.NAME, names);
    }

    Table derived(String... names) {
        return with(Treatment.DERIVED, names);
    }

    Table hashes(String... names) {
        return with(Treatment.HASH, names);
    }

    Table labels(String... names) {
        return with(Treatment.LABEL, names);
    }

    Table account(String... names) {
        return with(Treatment.ACCOUNT, names);
    }

    /** An assignment to make whenever a row is masked. */
    Table alsoSetting(String assignment) {
        alsoSet = ", " + assignment;
        return this;
    }

    /** Says that its values are sealed when the archive has a key. */
    Table sealed() {
        sealed = true;
        return this;
    }

    /** Which rows an erasure takes in a space where it may take only its user's words. Without this, none. */
    Table own(String condition) {
        own = condition;
        return this;
    }

    /** Says that its rows are people's work, and which column tells when one was written. */
    Table work(String timeColumn) {
        writtenAt = timeColumn;
        return this;
    }

    boolean isWork() {
        return !writtenAt.isEmpty();
    }

    /** Which rows to scan. A confirmed preview spares later work. */
    String condition(boolean ownOnly) {
        Rows scanned = ownOnly ? rows.and(own) : rows;
        return (isWork() ? scanned.and("t." + writtenAt + " <= cast(:until as timestamptz)") : scanned).condition();
    }

    boolean isSealed() {
        return sealed;
    }

    String name() {
        return name;
    }

    Rows rows() {
        return rows;
    }

    String memoryColumn() {
        return memoryColumn;
    }

    String alsoSet() {
        return alsoSet;
    }

    List<String> columns(Treatment... anyOf) {
        return columns.keySet().stream()
                .filter(column -> List.of(anyOf).contains(columns.get(column)))
                .toList();
    }

    private Table with(Treatment treatment, String... names) {
        for (String column : names) {
            columns.put(column, treatment);
        }
        return this;
    }
}
