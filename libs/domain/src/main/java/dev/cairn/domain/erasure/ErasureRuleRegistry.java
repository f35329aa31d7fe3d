package dev.cairn.domain.erasure;

import dev.cairn.domain.spi.ColumnTreatment;
import dev.cairn.domain.spi.ErasureRules;
import dev.cairn.domain.spi.TableErasureRule;
import dev.cairn.store.Database;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;

/** Gathers the capabilities' {@code ErasureRules}, and finds the database columns that no rule names. */
@Singleton
class ErasureRuleRegistry {
    private final Database database;
    private final List<TableErasureRule> tables;

    ErasureRuleRegistry(Database database, @All List<ErasureRules> rules) {
        this.database = database;
        this.tables = rules.stream()
                .flatMap(capability -> capability.tables().stream())
                .sorted(Comparator.comparing(TableErasureRule::name))
                .toList();
    }

    List<TableErasureRule> tables() {
        return tables;
    }

    /** Lists, as {@code table.column}, the columns that could hold text and that no erasure looks at. */
    List<String> uncoveredColumns() {
        List<String> named = namedColumns();
        return textColumns().stream().filter(column -> !named.contains(column)).toList();
    }

    List<String> namedColumns() {
        return tables.stream()
                .flatMap(table ->
                        table.columns(ColumnTreatment.values()).stream().map(column -> table.name() + "." + column))
                .toList();
    }

    /**
     * Lists the columns that could hold text. Every type counts except numbers, booleans, times, ranges and UUIDs, so a
     * new type is not missed.
     */
    List<String> textColumns() {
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
