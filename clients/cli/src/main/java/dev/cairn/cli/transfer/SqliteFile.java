package dev.cairn.cli.transfer;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.sqlite.SQLiteConfig;

/** A SQLite database, opened read-only and read as it stood at one moment, even while its program runs. */
final class SqliteFile implements AutoCloseable {
    private final Path file;
    private final Connection connection;
    private final Set<String> tables = new HashSet<>();

    SqliteFile(Path file) {
        this.file = file;
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        try {
            connection = config.createConnection(
                    "jdbc:sqlite:" + file.toAbsolutePath().toUri());
            connection.setAutoCommit(false);
        } catch (SQLException e) {
            throw unreadable(e);
        }
        each("select lower(name) as name from sqlite_master where type = 'table'", row -> tables.add(row.text("name")));
    }

    boolean has(String... names) {
        return tables.containsAll(List.of(names));
    }

    /** Every value is read as text; a column that the table lacks is absent from the row. */
    void each(String query, Consumer<ForeignFields> reading) {
        try (PreparedStatement statement = connection.prepareStatement(query);
                ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                ObjectNode row = Json.MAPPER.createObjectNode();
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    row.put(rows.getMetaData().getColumnLabel(column).toLowerCase(Locale.ROOT), rows.getString(column));
                }
                reading.accept(new ForeignFields(row));
            }
        } catch (SQLException e) {
            throw unreadable(e);
        }
    }

    List<ForeignFields> all(String query) {
        List<ForeignFields> rows = new ArrayList<>();
        each(query, rows::add);
        return rows;
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw unreadable(e);
        }
    }

    private CairnException unreadable(SQLException failure) {
        return CairnException.invalid("unreadable_input", "Cannot read " + file + ": " + failure.getMessage());
    }
}
