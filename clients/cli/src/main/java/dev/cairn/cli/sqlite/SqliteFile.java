package dev.cairn.cli.sqlite;

import dev.cairn.core.error.CairnException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.sqlite.SQLiteConfig;

/** Another program's SQLite database, opened read-only while that program may be running. */
public final class SqliteFile implements AutoCloseable {
    private static final String MAGIC = "SQLite format 3";

    private final Path file;
    private final Connection connection;
    private final Set<String> tables = new HashSet<>();

    /** Processes one row of a query's result. */
    public interface RowReader {
        void read(ResultSet row) throws SQLException;
    }

    /** Opens the file. With {@code snapshot}, all queries see the database as it was when it was opened. */
    public SqliteFile(Path file, boolean snapshot) {
        this.file = file;
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        try {
            connection = config.createConnection(
                    "jdbc:sqlite:" + file.toAbsolutePath().toUri());
            connection.setAutoCommit(!snapshot);
        } catch (SQLException e) {
            throw unreadable(e);
        }
        try {
            query(
                    "select lower(name) from sqlite_master where type = 'table'",
                    List.of(),
                    row -> tables.add(row.getString(1)));
        } catch (CairnException e) {
            close();
            throw e;
        }
    }

    public static boolean isDatabase(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            return new String(bytes.readNBytes(MAGIC.length()), StandardCharsets.ISO_8859_1).equals(MAGIC);
        } catch (IOException e) {
            // The caller then reads the file as text, which fails in the same way and reports the error.
            return false;
        }
    }

    public boolean has(String... tableNames) {
        return tables.containsAll(List.of(tableNames));
    }

    public void query(String sql, List<String> arguments, RowReader reader) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int index = 0; index < arguments.size(); index++) {
                statement.setString(index + 1, arguments.get(index));
            }
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    reader.read(rows);
                }
            }
        } catch (SQLException e) {
            throw unreadable(e);
        }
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
