package dev.cairn.embedded.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.embedded.host.ExternalCommand;
import dev.cairn.embedded.host.Ports;
import dev.cairn.embedded.host.ProgressPrinter;
import dev.cairn.formats.settings.Settings;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ThrowawayPostgresTest {
    @Test
    void servesPgvectorToThoseWithThePasswordAndLeavesNothingBehind() throws Exception {
        ThrowawayPostgres server = ThrowawayPostgres.start();
        Path folder;
        try (server) {
            assertThat(psql(server.url(), "CREATE EXTENSION vector; SELECT '[3,4]'::vector <-> '[0,0]'"))
                    .isEqualTo("5");
            assertThat(psql(server.url(), "SHOW listen_addresses")).isEqualTo("127.0.0.1");
            assertThat(psql(PostgresDataFolder.url(server.port()), "SELECT 1")).contains("no password supplied");
            folder = Path.of(psql(server.url(), "SHOW data_directory")).getParent();

            assertThat(psql(server.url(), "SELECT 'private words'::int")).contains("private words");
            assertThat(folder.resolve("log")).content().contains("ready").doesNotContain("private words");
        }
        assertThat(Ports.accepts(Ports.LOOPBACK, server.port())).isFalse();
        assertThat(folder).doesNotExist();
    }

    private static String psql(String url, String sql) throws Exception {
        ExternalCommand psql = PostgresPrograms.provide(Settings.load(), new ProgressPrinter(System.err))
                .command("psql");
        return psql.with("-XAtqw", "-c", sql, url).run().output().strip();
    }
}
