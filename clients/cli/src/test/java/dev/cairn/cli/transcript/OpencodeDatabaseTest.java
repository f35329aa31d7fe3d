package dev.cairn.cli.transcript;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cairn.formats.transcript.LogTurn;
import dev.cairn.formats.transcript.Transcript;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpencodeDatabaseTest {
    @TempDir
    Path folder;

    @Test
    void forkLeavesItsInheritedTurnsToTheParent() throws SQLException {
        Path file = folder.resolve("opencode.db");
        try (Connection opencode = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
                Statement sql = opencode.createStatement()) {
            sql.executeUpdate("""
                    create table session (id, parent_id, directory, time_updated);
                    create table message (id, session_id, time_created, data default '{"role":"user"}');
                    insert into session values ('first', null, '/a', 1), ('fork', null, '/a', 2), ('beside', null, '/a', 3);
                    insert into message (id, session_id, time_created) values ('m1', 'first', 10), ('m2', 'first', 20),
                        ('m3', 'beside', 20), ('m4', 'fork', 10), ('m5', 'fork', 20), ('m6', 'fork', 30);
                    create table part as
                    select id, id as message_id, session_id, json_object('type', 'text', 'text', id) as data from message;
                    """);
        }
        List<String> said = new ArrayList<>();
        TranscriptInput.each(
                file.toString(), null, session -> session.turns().forEach(turn -> said.add(turn.content())));

        assertThat(said).containsExactly("m1", "m2", "m6", "m3");
    }

    @Test
    void bothLayoutsAreReadWhileOpencodeHoldsTheDatabaseOpen() throws SQLException {
        Path file = folder.resolve("open code #1.db");
        try (Connection opencode = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
                Statement sql = opencode.createStatement()) {
            sql.executeUpdate("""
                    pragma journal_mode = wal;
                    create table session (id, parent_id, directory, time_updated);
                    create table session_v2 (id, parent_id, directory, time_updated);
                    create table message (id, session_id, time_created, data);
                    create table part (id, message_id, session_id, data);
                    create table session_message (session_id, type, seq, data);
                    insert into session values ('old', null, '/src/shop', 1), ('child', 'old', '/src/shop', 9);
                    insert into session_v2 values ('new', null, '/src/ledger', 2);
                    insert into message values ('m2', 'old', 1777885201000, '{"role":"assistant"}'),
                        ('m1', 'old', 1777885200000, '{"role":"user"}');
                    insert into part values ('p1', 'm1', 'old', '{"type":"text","text":"Where am I?"}'),
                        ('p2', 'm2', 'old', '{"type":"tool","tool":"bash","state":{"status":"completed","output":"/src/shop"}}'),
                        ('p3', 'm2', 'old', '{"type":"te'),
                        ('p4', 'm2', 'old', '{"type":"text","text":"Still being writ","time":{"start":1}}');
                    insert into session_message values ('new', 'user', 1, '{"text":"Hello"}'),
                        ('new', 'compaction', 2, '{"text":"A summary"}'),
                        ('new', 'assistant', 3, '{"content":[{"type":"reasoning","text":"Hm"},{"type":"text","text":"Hi"}]}');
                    """);
            List<Transcript> sessions = new ArrayList<>();
            TranscriptInput.each(file.toString(), null, sessions::add);

            assertThat(sessions)
                    .map(session -> session.facts().workingDirectory())
                    .containsExactly("/src/shop", "/src/ledger");
            assertThat(sessions.get(0).turns()).map(LogTurn::content).containsExactly("Where am I?", "/src/shop");
            assertThat(sessions.get(0).badLines()).isOne();
            assertThat(TranscriptInput.one(file.toString(), null, null).turns())
                    .map(LogTurn::content)
                    .containsExactly("Hello", "Hi");
            assertThatThrownBy(() -> TranscriptInput.one(file.toString(), null, "child"))
                    .hasMessageContaining("holds no session child");

            sql.executeUpdate("drop table session; drop table session_v2");
            assertThatThrownBy(() -> TranscriptInput.one(file.toString(), null, null))
                    .hasMessageContaining("none of opencode's tables");
        }
    }
}
