package dev.cairn.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.embedded.postgres.ThrowawayPostgres;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a release stored must open whole. Flyway also refuses here a released migration that has been edited. */
class StoredDatabaseTest {
    /** For each table, a query for its rows with the columns that it has now. */
    private static final String QUERIES = """
            select format('select row(%s)::text from %I order by 1', string_agg(quote_ident(column_name), ','), table_name)
            from information_schema.columns join information_schema.tables using (table_schema, table_name)
            where table_schema = 'public' and table_type = 'BASE TABLE'
              and table_name not in ('flyway_schema_history', 'term_statistics')
            group by table_name
            """;

    /** The statistics change their form, so they are compared with the entries that they count. */
    private static final String COUNTED_TERMS = """
            select row(shelf_id, hashtext(term), count(*))::text
            from index_entries, unnest(tsvector_to_array(terms)) term group by shelf_id, hashtext(term)
            """;

    static List<Path> dumps() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("../../baselines"))) {
            return files.filter(file -> file.toString().endsWith(".sql.gz"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("dumps")
    void migrationsKeepEveryStoredValue(Path dump) throws IOException, SQLException {
        try (ThrowawayPostgres postgres = ThrowawayPostgres.start();
                Connection connection = DriverManager.getConnection(postgres.jdbcUrl());
                Statement sql = connection.createStatement();
                InputStream script = new GZIPInputStream(Files.newInputStream(dump))) {
            sql.execute(new String(script.readAllBytes(), StandardCharsets.UTF_8));
            sql.execute("reset search_path");
            Map<String, List<String>> stored = new TreeMap<>();
            for (String query : column(sql, QUERIES)) {
                stored.put(query, column(sql, query));
            }

            Flyway.configure().dataSource(postgres.jdbcUrl(), null, null).load().migrate();

            assertThat(column(sql, "select id from memories")).isNotEmpty();
            assertThat(column(sql, "select row(shelf_id, term_hash, entries)::text from term_statistics"))
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(column(sql, COUNTED_TERMS));
            for (Map.Entry<String, List<String>> table : stored.entrySet()) {
                assertThat(column(sql, table.getKey())).as(table.getKey()).containsAll(table.getValue());
            }
        }
    }

    private static List<String> column(Statement sql, String query) throws SQLException {
        List<String> values = new ArrayList<>();
        try (ResultSet rows = sql.executeQuery(query)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }
}
