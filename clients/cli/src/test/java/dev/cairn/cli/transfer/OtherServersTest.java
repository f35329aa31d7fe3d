package dev.cairn.cli.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Tier;
import dev.cairn.formats.export.CheckpointItem;
import dev.cairn.formats.export.Citation;
import dev.cairn.formats.export.ConfirmationItem;
import dev.cairn.formats.export.ExperienceItem;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.ExportItemParser;
import dev.cairn.formats.export.MemoryItem;
import dev.cairn.formats.export.TurnItem;
import dev.cairn.formats.export.WorkingMemoryItem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The samples are written for these tests, after the two servers' documented layouts. */
class OtherServersTest {
    private static final Path SAMPLES = Path.of("src/test/resources/transfer");

    @TempDir
    Path folder;

    /** The items as the server reads them, and the codes of what was left out before. */
    private record Read(List<ExportItem> items, List<String> skipped) {
        <T extends ExportItem> List<T> all(Class<T> type) {
            return items.stream().filter(type::isInstance).map(type::cast).toList();
        }
    }

    @Test
    void agentMemoryEntryKeepsItsHistoryAndCitesTheSameLine() {
        Read read = read(SAMPLES.resolve("agent-memory"), AgentMemoryFolderReader::read);

        MemoryItem queue = read.all(MemoryItem.class).get(0);
        assertThat(queue.key()).isEqualTo("order-queue");
        assertThat(queue.versions())
                .extracting(
                        version -> version.validFrom() + " " + version.claim().content())
                .containsExactly(
                        "2026-01-05T00:00:00Z Orders are queued in RabbitMQ.",
                        "2026-03-01T00:00:00Z Orders are queued in Kafka, 订单走消息队列.");
        assertThat(queue.versions().get(1).evidence())
                .extracting(Citation::line)
                .containsExactly(3);
        assertThat(read.all(TurnItem.class).get(2).content()).startsWith("Move the orders");
        assertThat(read.all(MemoryItem.class).get(1).status()).isEqualTo(MemoryStatus.CANDIDATE);
        assertThat(read.all(WorkingMemoryItem.class).get(0).scope().name()).isEqualTo("repo:shop");
        assertThat(read.all(ConfirmationItem.class)).hasSize(1);
        assertThat(read.skipped()).containsExactly("raw/mcp/s1.jsonl:1 invalid_role");
    }

    @Test
    void agentMemoryFilesSavedOnWindowsGiveTheSameItems() throws IOException {
        Path copy = copyOfAgentMemory(text -> "\uFEFF" + text.replace("\n", "\r\n"));

        assertThat(read(copy, AgentMemoryFolderReader::read))
                .isEqualTo(read(SAMPLES.resolve("agent-memory"), AgentMemoryFolderReader::read));
    }

    @Test
    void emptiedMetaFileDoesNotMoveItsConversationToGlobal() throws IOException {
        Files.writeString(copyOfAgentMemory(text -> text).resolve("raw/mcp/s1.meta.json"), "");

        Read read = read(folder, AgentMemoryFolderReader::read);

        assertThat(read.all(TurnItem.class)).isEmpty();
        assertThat(read.skipped()).contains("raw/mcp/s1.jsonl invalid_json");
    }

    @Test
    void errorInFrontMatterNamesTheLineOfTheFile() throws IOException {
        Files.writeString(
                Files.createDirectory(folder.resolve("memory")).resolve("a.md"),
                "\n---\nid: a\ndetail: b: c\n---\nText.");
        ImportWriter conversion = new ImportWriter("test", line -> {});

        AgentMemoryFolderReader.read(folder, conversion);

        assertThat(conversion.skipped())
                .singleElement()
                .matches(skip -> skip.reason().endsWith("near line 4."));
    }

    @Test
    void noDamageToAgentMemoryFilesStopsTheImportOrLosesAnEntryUnreported() throws IOException {
        Random random = new Random(4);
        for (int round = 0; round < 80; round++) {
            Read read = read(copyOfAgentMemory(text -> damaged(text, random)), AgentMemoryFolderReader::read);

            assertThat(read.all(MemoryItem.class).stream().anyMatch(memory -> memory.status() == MemoryStatus.ACTIVE)
                            || read.skipped().stream().anyMatch(skip -> skip.contains("order-queue.md")))
                    .as("round " + round)
                    .isTrue();
        }
    }

    @Test
    void evolvMemRowsOfOneKeyBecomeVersionsAndTheNewestHolds() throws Exception {
        Read read = read(database(Files.readString(SAMPLES.resolve("evolvmem.sql"))), EvolvMemDatabaseReader::read);

        assertThat(read.all(MemoryItem.class))
                .extracting(memory -> memory.scope() + " " + memory.status().label() + " "
                        + memory.versions().size() + " "
                        + memory.versions().get(0).claim().kind().label())
                .containsExactly(
                        "repo:shop active 2 decision",
                        "global active 1 profile",
                        "repo:shop archived 1 episode",
                        "repo:shop candidate 1 procedure");
        Claim engine = read.all(MemoryItem.class).get(0).versions().get(1).claim();
        assertThat(engine)
                .isEqualTo(Claim.of("The shop runs on PostgreSQL 16.")
                        .ofKind(Kind.DECISION)
                        .inTier(Tier.PINNED)
                        .withImportance(8)
                        .withTags(List.of("db", "infra")));
        assertThat(read.all(CheckpointItem.class).get(0).progress().nextAction())
                .isEqualTo("Drain the old queue");
        assertThat(read.all(ExperienceItem.class).get(0).reports())
                .singleElement()
                .matches(report -> report.proof() == null);
        assertThat(read.all(TurnItem.class)).hasSize(1);
        assertThat(read.skipped())
                .containsExactly("session_archives 2 encrypted_archive", "memories 4 (shop:ops:fact:vendor) deleted");
    }

    @Test
    void anOlderEvolvMemFileIsReadAndAnotherDatabaseIsRefused() throws Exception {
        Path older = database("""
                create table Memories (id integer primary key, key, value, status, category, tags, created_at);
                insert into memories values (1, 'tabs', 'Tabs in every Makefile.', 'active', 'preference', null, '2026-01-01 09:00:00');
                """);

        assertThat(read(older, EvolvMemDatabaseReader::read)
                        .all(MemoryItem.class)
                        .get(0)
                        .versions()
                        .get(0)
                        .claim()
                        .kind())
                .isEqualTo(Kind.PREFERENCE);
        Path other = database("create table session (id)");
        assertThatThrownBy(() -> read(other, EvolvMemDatabaseReader::read)).hasMessageContaining("not EvolvMem's");
    }

    @Test
    void everyEvolvMemRowIsImportedOrReportedWhateverItHolds() throws Exception {
        List<String> columns = List.of(
                "key",
                "value",
                "status",
                "attribute",
                "tags",
                "access_count",
                "created_at",
                "importance",
                "tier",
                "expires_at");
        List<String> values = List.of(
                "null",
                "''",
                "':'",
                "-1",
                "9e99",
                "'7,5'",
                "x'ff00'",
                "'01/02/2026'",
                "'deleted'",
                "'candidate'",
                "'project::'");
        Random random = new Random(5);
        for (int round = 0; round < 40; round++) {
            StringBuilder script = new StringBuilder(Files.readString(SAMPLES.resolve("evolvmem.sql")));
            for (int change = 0; change < 4; change++) {
                script.append("update memories set %s = %s where id = %d;\n"
                        .formatted(
                                columns.get(random.nextInt(columns.size())),
                                values.get(random.nextInt(values.size())),
                                1 + random.nextInt(5)));
            }

            Read read = read(database(script.toString()), EvolvMemDatabaseReader::read);

            long versions = read.all(MemoryItem.class).stream()
                    .mapToLong(memory -> memory.versions().size())
                    .sum();
            // Five rows of memories, and one context item.
            assertThat(versions
                            + read.skipped().stream()
                                    .filter(skip -> skip.startsWith("memories"))
                                    .count())
                    .as(script.toString())
                    .isEqualTo(6);
        }
    }

    private static String damaged(String text, Random random) {
        int at = random.nextInt(text.length());
        String inserted = List.of("", "\n", ": [", "'", "- ", "*a", "!!int ", "{}", "---\n", "null")
                .get(random.nextInt(10));
        return new StringBuilder(text)
                .replace(at, Math.min(text.length(), at + random.nextInt(20)), inserted)
                .toString();
    }

    private Path copyOfAgentMemory(UnaryOperator<String> change) throws IOException {
        Path source = SAMPLES.resolve("agent-memory");
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                Path target = folder.resolve(source.relativize(file));
                Files.createDirectories(target.getParent());
                Files.writeString(target, change.apply(Files.readString(file)));
            }
        }
        return folder;
    }

    private Path database(String script) throws IOException, SQLException {
        Path file = Files.createTempFile(folder, "memory", ".db");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate("pragma synchronous = off;" + script);
        }
        return file;
    }

    private static Read read(Path source, BiConsumer<Path, ImportWriter> reader) {
        List<String> lines = new ArrayList<>();
        ImportWriter conversion = new ImportWriter("test", lines::add);
        reader.accept(source, conversion);
        return new Read(
                lines.stream()
                        .skip(1)
                        .map(line -> ExportItemParser.item(Json.read(line, JsonNode.class)))
                        .toList(),
                conversion.skipped().stream()
                        .map(skip -> skip.item() + " " + skip.code())
                        .toList());
    }
}
