package dev.cairn.domain.erasure;

import dev.cairn.core.error.CairnException;
import dev.cairn.store.Database;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.Handle;

/**
 * Clears deleted rows out of PostgreSQL's files: the tables with their indexes, the planner's samples of their values,
 * and the write-ahead log. Each table is locked while it is rewritten.
 */
@Singleton
class DatabaseCompactionHandler implements JobHandler {
    private static final int PATIENCE_SECONDS = 45;

    /** The job's result. {@code left} says what may still hold erased bytes, and what to do about it. */
    public record Result(int tables, long bytesBefore, long bytesAfter, boolean complete, List<String> left) {}

    private final Database database;

    DatabaseCompactionHandler(Database database) {
        this.database = database;
    }

    @Override
    public Stage stage() {
        return Stage.COMPACTING;
    }

    @Override
    public Effect prepare(Job job) {
        Result result = database.query(sql -> withoutTimeLimit(sql, () -> compact(sql)));
        return () -> NextStep.succeed(result);
    }

    private static Result compact(Handle sql) {
        List<String> left = new ArrayList<>();
        long before = size(sql);
        boolean superuser = isTrue(sql, "select rolsuper from pg_roles where rolname = current_user");
        List<String> tables = sql.select("""
                select cast(cast(oid as regclass) as text) from pg_class
                where relnamespace = cast(current_schema() as regnamespace) and relkind = 'r' order by 1
                """).mapTo(String.class).list();
        awaitOlderTransactions(sql);
        for (String table : tables) {
            sql.execute("vacuum full " + table);
        }
        if (superuser) {
            // ANALYZE would keep the old samples of a table that is now empty, so they are deleted first.
            sql.execute("""
                    delete from pg_statistic where starelid in (
                        select oid from pg_class where relnamespace = cast(current_schema() as regnamespace))
                    """);
        }
        sql.execute("analyze " + String.join(", ", tables));
        if (superuser) {
            awaitOlderTransactions(sql);
            sql.execute("vacuum full pg_statistic");
            dropLog(sql, left);
        } else {
            left.add(
                    "Cairn's database role is not a superuser, so pg_statistic and the write-ahead log were not cleared."
                            + " As one, run VACUUM FULL pg_statistic, SELECT pg_switch_wal(), and CHECKPOINT twice.");
        }
        return new Result(tables.size(), before, size(sql), left.isEmpty(), left);
    }

    /**
     * Removes the old write-ahead log. A checkpoint deletes only the segments before the one that it starts in, so two
     * are needed.
     */
    private static void dropLog(Handle sql, List<String> left) {
        String last = sql.select("select pg_walfile_name(pg_switch_wal() - 1)")
                .mapTo(String.class)
                .one();
        sql.execute("checkpoint");
        sql.execute("checkpoint");
        if (isTrue(sql, "select exists (select from pg_ls_waldir() where name <= ? and length(name) = 24)", last)) {
            left.add("Old write-ahead log is still kept, for a replication slot, an archiver or wal_keep_size.");
        }
        if (isTrue(sql, "select cast(current_setting('wal_recycle') as boolean)")) {
            left.add("wal_recycle is on, so old write-ahead log files are renamed and keep their bytes. Turn it off.");
        }
    }

    /**
     * Waits for older transactions to end. While they run, rewriting a table would keep the deleted rows that they can
     * still read.
     */
    private static void awaitOlderTransactions(Handle sql) {
        String now = sql.select("select cast(xid(pg_current_xact_id()) as text)")
                .mapTo(String.class)
                .one();
        for (int tenths = 0; tenths < PATIENCE_SECONDS * 10; tenths++) {
            if (!isTrue(sql, """
                    select exists (select from pg_stat_activity
                        where datname = current_database() and pid <> pg_backend_pid() and backend_type <> 'autovacuum worker'
                          and greatest(age(backend_xmin), age(backend_xid)) >= age(cast(? as xid)))
                    """, now)) {
                return;
            }
            sql.execute("select pg_sleep(0.1)");
        }
        throw CairnException.unavailable(
                "database_busy", "A long transaction, such as a backup or an export, still reads the erased rows.");
    }

    private static long size(Handle sql) {
        return sql.select("select pg_database_size(current_database())")
                .mapTo(Long.class)
                .one();
    }

    private static boolean isTrue(Handle sql, String query, Object... arguments) {
        return sql.select(query, arguments).mapTo(Boolean.class).one();
    }

    /** Runs the work without the usual time-outs, because rewriting a large table would exceed them. */
    private static Result withoutTimeLimit(Handle sql, Supplier<Result> work) {
        String statementLimit =
                sql.select("show statement_timeout").mapTo(String.class).one();
        try {
            int socketLimit = sql.getConnection().getNetworkTimeout();
            sql.getConnection().setNetworkTimeout(Runnable::run, 0);
            sql.execute("set statement_timeout = 0");
            try {
                return work.get();
            } finally {
                sql.execute("select set_config('statement_timeout', ?, false)", statementLimit);
                sql.getConnection().setNetworkTimeout(Runnable::run, socketLimit);
            }
        } catch (SQLException e) {
            throw new ConnectionException(e);
        }
    }
}
