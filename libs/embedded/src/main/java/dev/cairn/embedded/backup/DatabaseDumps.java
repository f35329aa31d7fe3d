package dev.cairn.embedded.backup;

import dev.cairn.core.text.BundledFiles;
import dev.cairn.embedded.host.ExternalCommand;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dumps and restores an installation's database with pg_dump and psql. */
final class DatabaseDumps {
    /** Empties the database. Extensions are kept, since only a superuser could create them again. */
    private static final String EMPTY_THE_DATABASE = """
            set client_min_messages = error;
            do $$
            declare
                statement text;
            begin
                -- Listed first, since what has been dropped has no name any more.
                foreach statement in array array(
                    select format('drop table if exists %s cascade', oid::regclass) from pg_class
                    where relnamespace = 'public'::regnamespace and relkind in ('r', 'p')
                    union all
                    select format('drop routine if exists %s cascade', oid::regprocedure) from pg_proc p
                    where pronamespace = 'public'::regnamespace
                        and not exists (select from pg_depend where objid = p.oid and deptype = 'e'))
                loop
                    execute statement;
                end loop;
            end
            $$;
            """;

    /**
     * Finds out whether the database has tables, which migration it is at, and whether it holds user data. It holds
     * data if it has a second user or any scope (a row of {@code shelves}), since every write creates a scope.
     */
    private static final String INSPECT = """
            select 'has tables' where exists (select from pg_tables where schemaname = 'public' and tablename <> 'flyway_schema_history');
            select to_regclass('shelves') is not null and to_regclass('flyway_schema_history') is not null as migrated \\gset
            \\if :migrated
            select 'schema ' || max(version::int) from flyway_schema_history;
            select 'holds data' where exists (select from shelves) or (select count(*) from users) > 1;
            \\endif
            """;

    /** Finds out whether any erasure that a restore has queued is unfinished or has failed. */
    private static final String ERASURES = """
            select to_regclass('jobs') is not null as has_jobs \\gset
            \\if :has_jobs
            select distinct case status when 'failed' then 'some failed' else 'some unfinished' end
            from jobs where order_key = 'restore' and status <> 'succeeded';
            \\endif
            """;

    private static final Pattern APPLIED_AGAIN = Pattern.compile("applied again, but for (\\d+)");
    private static final Pattern SCHEMA = Pattern.compile("(?m)^ *schema (\\d+)");

    /** Describes what a database holds. {@code schema} is the last migration, or 0 if the database is not Cairn's. */
    record Contents(boolean tables, int schema, boolean data) {}

    private DatabaseDumps() {}

    static Contents inspect(Installation installation) throws IOException, InterruptedException {
        String found = psql(installation).run(INSPECT).orFail("database_unreadable", "Cannot read the database:");
        Matcher schema = SCHEMA.matcher(found);
        return new Contents(
                found.contains("has tables"),
                schema.find() ? Integer.parseInt(schema.group(1)) : 0,
                found.contains("holds data"));
    }

    static BackupService.ErasureStatus erasing(Installation installation) throws IOException, InterruptedException {
        String found = psql(installation).run(ERASURES).orFail("database_unreadable", "Cannot read the database:");
        if (found.contains("some unfinished")) {
            return BackupService.ErasureStatus.UNFINISHED;
        }
        return found.contains("some failed") ? BackupService.ErasureStatus.FAILED : BackupService.ErasureStatus.DONE;
    }

    /** Checks quickly that a dump would work: that the rights suffice and pg_dump's version fits. */
    static void checkDumpWorks(Installation installation) throws IOException, InterruptedException {
        installation
                .client("pg_dump")
                .with("--schema-only")
                .run("")
                .orFail("backup_failed", "pg_dump fails, so nothing was changed:");
    }

    /** Dumps the database from one snapshot, which blocks no reader or writer. */
    static void dump(Installation installation, OutputStream out) throws IOException, InterruptedException {
        ExternalCommand dump = installation.client("pg_dump").with("--no-owner", "--no-privileges", "--no-comments");
        run(
                dump,
                false,
                process -> process.getInputStream().transferTo(out),
                "backup_failed",
                "pg_dump failed, and no backup was made:");
    }

    /**
     * Loads the backup in one transaction, so an interrupted restore changes nothing. If the backup was made on this
     * server, the revocations and erasures since then are applied again. The result is then the number of erasures that
     * could not be repeated. For another server's backup, the result is empty.
     */
    static OptionalInt load(Installation installation, BackupFile backup) throws IOException, InterruptedException {
        String before = "begin;\n" + BundledFiles.text(DatabaseDumps.class, "before-restore.sql") + EMPTY_THE_DATABASE;
        String after = "\n" + BundledFiles.text(DatabaseDumps.class, "after-restore.sql") + "commit;\n";
        String said = run(
                psql(installation).with("--set=made_at=" + backup.manifest().createdAt()),
                true,
                process -> {
                    try (OutputStream script = process.getOutputStream()) {
                        script.write(before.getBytes(StandardCharsets.UTF_8));

                        backup.copyDump(script);
                        script.write(after.getBytes(StandardCharsets.UTF_8));
                    }
                },
                "restore_failed",
                "The backup could not be loaded, and the database is as it was:");
        // Gather the query planner's statistics. A failure is ignored, because autovacuum gathers them a little later.
        var unused = psql(installation).run("analyze;");
        Matcher applied = APPLIED_AGAIN.matcher(said);
        return applied.find() ? OptionalInt.of(Integer.parseInt(applied.group(1))) : OptionalInt.empty();
    }

    private static ExternalCommand psql(Installation installation) {
        return installation
                .client("psql")
                .with("--no-psqlrc", "--quiet", "--tuples-only", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse");
    }

    private interface Exchange {
        void with(Process process) throws IOException;
    }

    private static String run(
            ExternalCommand command, boolean feeding, Exchange exchange, String code, String explanation)
            throws IOException, InterruptedException {
        Path errors = Files.createTempFile("cairn-postgres", ".log");
        Process process = command.builder()
                .redirectErrorStream(false)
                .redirectError(errors.toFile())
                .redirectOutput(feeding ? ProcessBuilder.Redirect.DISCARD : ProcessBuilder.Redirect.PIPE)
                .start();
        try {
            IOException broken = null;
            try {
                if (!feeding) {
                    process.getOutputStream().close();
                }
                exchange.with(process);
            } catch (IOException e) {
                // A program that failed closes the pipe. Its error message is more useful than this exception.
                broken = e;
                process.getInputStream().close();
            }
            int exit = process.waitFor();
            String said = new String(Files.readAllBytes(errors), StandardCharsets.UTF_8);
            if (broken != null && (!feeding || exit == 0)) {
                throw broken;
            }
            return new ExternalCommand.Result(exit, said).orFail(code, explanation);
        } finally {
            process.destroy();
            Files.delete(errors);
        }
    }
}
