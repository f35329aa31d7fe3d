package dev.cairn.embedded.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cairn.embedded.host.Folders;
import dev.cairn.embedded.host.ProgressPrinter;
import dev.cairn.embedded.postgres.PostgresPrograms;
import dev.cairn.embedded.postgres.ThrowawayPostgres;
import dev.cairn.formats.settings.Settings;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A compose project whose {@code docker} is a script: it logs each call, and runs those for PostgreSQL against a real one. */
class BackupServiceTest {
    private static final String DOCKER = """
            #!/bin/sh
            cd "$3" && shift 3
            echo "$1 ${4:-}" >>calls
            case "$1 ${4:-}" in
              "exec cat") cat secrets.env ;;
              "exec sh") sh -c "$6" secrets.env ;;
              exec*) program=$4; shift 6; exec "$PG_BIN/$program" --dbname="$PG_URL" "$@" ;;
              ps*) echo memory-gateway ;;
            esac
            """;

    private static final ProgressPrinter QUIET = new ProgressPrinter(new PrintStream(OutputStream.nullOutputStream()));
    private static ThrowawayPostgres postgres;

    @TempDir
    Path project;

    private Installation installation;
    private BackupService backups;

    @BeforeAll
    static void startPostgres() {
        postgres = ThrowawayPostgres.start();
    }

    @AfterAll
    static void stopPostgres() throws Exception {
        postgres.close();
    }

    @BeforeEach
    void composeUp() throws Exception {
        Folders.permit(Files.writeString(project.resolve("docker"), DOCKER), "rwxr-xr-x");
        Files.writeString(project.resolve("secrets.env"), "CAIRN_ADMIN_TOKEN=first\nCAIRN_DB_PASSWORD=first\n");
        Files.writeString(
                project.resolve(".env"), "CAIRN_LLM_MODEL=small\nCAIRN_PORT=1\nCAIRN_ARCHIVE_KEY=kept-apart\n");
        Path programs = Settings.load().cache().resolve("postgresql-" + PostgresPrograms.MAJOR_VERSION + "/bin");
        installation = ComposeInstallation.open(
                project,
                Map.of(
                        "PATH",
                        project + ":" + System.getenv("PATH"),
                        "PG_BIN",
                        programs.toString(),
                        "PG_URL",
                        postgres.url()),
                QUIET);
        backups = new BackupService(installation, QUIET);
        sql(
                "drop table if exists users, shelves, later, flyway_schema_history; create table users (name text); create table shelves as select '周四' as scope; create table flyway_schema_history as select '3' as version");
    }

    @Test
    void restoreBringsBackDataSecretsAndSettingsButNotWhereTheyWere() throws Exception {
        Path file = backups.backUp(null);
        sql("delete from shelves; create table later (id int)");
        Files.writeString(project.resolve("secrets.env"), "CAIRN_ADMIN_TOKEN=second\nCAIRN_DB_PASSWORD=second\n");
        Files.writeString(project.resolve(".env"), "# mine");

        restore(file, false);

        assertThat(sql("select scope, to_regclass('later') is null from shelves"))
                .isEqualTo("周四|t");
        assertThat(project.resolve("secrets.env")).hasContent("CAIRN_ADMIN_TOKEN=first\nCAIRN_DB_PASSWORD=second\n");
        assertThat(project.resolve(".env")).hasContent("# mine\nCAIRN_LLM_MODEL=small\n");
    }

    @Test
    void aBackupThatIsDamagedOrDoesNotLoadChangesNothing() throws Exception {
        Path file = backups.backUp(project.resolve("good.zip"));
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 1;
        Path flipped = Files.write(project.resolve("flipped.zip"), bytes);
        Path broken = project.resolve("broken.zip");
        BackupFile.write(
                broken,
                new BackupFile.Manifest(1, 1, Instant.now(), Map.of(), Map.of()),
                out -> out.write("select 1/0;".getBytes(StandardCharsets.UTF_8)));

        assertThatThrownBy(() -> restore(file, false)).hasMessageContaining("--replace");
        assertThatThrownBy(() -> restore(flipped, true)).hasMessageContaining("damaged");
        assertThatThrownBy(() -> restore(broken, true)).hasMessageContainingAll("as it was", "division by zero");
        assertThat(sql("select scope from shelves")).isEqualTo("周四");
    }

    @Test
    void upgradeBacksUpBetweenStoppingAndStarting() throws Exception {
        assertThat(backups.upgrade()).hasParent(project.resolve("backups"));
        assertThat(Files.readString(project.resolve("calls"))).containsSubsequence("stop ", "exec pg_dump", "up ");
    }

    @Test
    void upgradesBackupsHoldNoSecretsAndDoNotStay() throws Exception {
        Path own = backups.backUp(null);
        backups.upgrade();
        Path earlier = backups.upgrade();
        Path last = backups.upgrade();

        assertThat(Folders.children(installation.backups())).containsExactlyInAnyOrder(own, earlier, last);
        try (BackupFile backup = BackupFile.open(last)) {
            assertThat(backup.manifest().secrets()).isEmpty();
            assertThat(backup.manifest().settings()).isEmpty();
        }

        Files.setLastModifiedTime(own, FileTime.from(Instant.EPOCH));
        Files.setLastModifiedTime(earlier, FileTime.from(Instant.EPOCH));
        UpgradeBackups.prune(installation.backups());
        assertThat(Folders.children(installation.backups())).containsExactlyInAnyOrder(own, last);
    }

    @Test
    void upgradeThatCannotBackUpStartsNothingAndSaysSo() throws Exception {
        Files.writeString(project.resolve("backups"), "a file in the folder's place");

        assertThatThrownBy(backups::upgrade).hasMessageContainingAll("backups", "Cairn is stopped");
        assertThat(Files.readString(project.resolve("calls")).replaceFirst("(?s).*stop ", ""))
                .doesNotContain("up ");
    }

    @Test
    void aDatabaseThatIsNotCairnsIsNeitherSavedNorReplaced() throws Exception {
        Path file = backups.backUp(null);
        sql("drop table shelves, flyway_schema_history");

        assertThatThrownBy(() -> backups.backUp(null)).hasMessageContaining("never run");
        assertThatThrownBy(() -> restore(file, true)).hasMessageContaining("not Cairn's");
        assertThat(sql("select to_regclass('users')")).isEqualTo("users");
    }

    @Test
    void aBackupReplacesNoFile() throws Exception {
        Path taken = Files.writeString(project.resolve("good.zip"), "the earlier backup");

        assertThatThrownBy(() -> backups.backUp(taken)).hasMessageContaining("exists");
        assertThat(taken).hasContent("the earlier backup");
    }

    @Test
    void aBackupOfALaterSchemaIsRefusedUnread() throws Exception {
        try (var migrations = Files.list(Path.of("../store/src/main/resources/db/migration"))) {
            assertThat(migrations).as("BackupFile.NEWEST_SCHEMA").hasSize(BackupFile.NEWEST_SCHEMA);
        }
        sql("insert into flyway_schema_history values ('%d')".formatted(BackupFile.NEWEST_SCHEMA + 1));
        Path later = backups.backUp(null);

        assertThatThrownBy(() -> BackupFile.open(later)).hasMessageContaining("newer Cairn");
    }

    private void restore(Path file, boolean replace) throws Exception {
        try (BackupFile backup = BackupFile.open(file)) {
            backups.restore(backup, replace);
        }
    }

    private String sql(String statement) throws Exception {
        return installation
                .client("psql")
                .with("-XAtq", "--set=ON_ERROR_STOP=1")
                .run(statement)
                .orFail("failed", "psql:")
                .strip();
    }
}
