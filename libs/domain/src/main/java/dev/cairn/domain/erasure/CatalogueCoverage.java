package dev.cairn.domain.erasure;

import dev.cairn.domain.spi.ColumnTreatment;
import dev.cairn.domain.spi.ErasureRules;
import dev.cairn.domain.spi.TableRule;
import dev.cairn.store.Database;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;

/** Finds columns of the database that the {@code ErasureRules} miss. Columns are named as {@code table.column}. */
@Singleton
class CatalogueCoverage {
    private final Database database;
    private final List<TableRule> tables;

    CatalogueCoverage(Database database, @All List<ErasureRules> rules) {
        this.tables = rules.stream()
                .flatMap(capability -> capability.tables().stream())
                .sorted(Comparator.comparing(TableRule::name))
                .toList();
        this.database = database;
    }

    /** The columns that could hold words, and that no erasure looks at. */
    public List<String> uncovered() {
        List<String> listed = listed();
        return present().stream().filter(column -> !listed.contains(column)).toList();
    }

    /** The columns with a rule that the database does not have. */
    public List<String> outdated() {
        List<String> present = present();
        return listed().stream().filter(column -> !present.contains(column)).toList();
    }

    private List<String> listed() {
        return tables.stream()
                .flatMap(table ->
                        table.columns(ColumnTreatment.values()).stream().map(column -> table.name() + "." + column))
                .toList();
    }

    /**
     * Lists the columns that could hold text. Every type counts except numbers, booleans, times, ranges and UUIDs, so a
     * new type is not missed.
     */
    private List<String> present() {
        return database.list(String.class, """
                select c.relname || '.' || a.attname
                from pg_class c join pg_attribute a on a.attrelid = c.oid join pg_type t on t.oid = a.atttypid
                where c.relnamespace = cast(current_schema() as regnamespace) and c.relkind in ('r', 'p', 'm')
                  and a.attnum > 0 and not a.attisdropped
                  and t.typcategory not in ('N', 'B', 'D', 'T', 'R') and t.typname <> 'uuid'
                order by 1
                """);
    }
}
