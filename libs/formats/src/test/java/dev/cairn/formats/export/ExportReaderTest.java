package dev.cairn.formats.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cairn.core.archive.Role;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.Scope;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ExportReaderTest {
    private static final String HEADER =
            "{\"format\":\"cairn\",\"version\":1,\"origin\":\"a\",\"exported_at\":\"2026-01-01\"}";
    private static final String TURN =
            "{\"type\":\"turn\",\"session\":\"s\",\"line\":1,\"role\":\"user\",\"at\":\"2026-01-02\",\"content\":\"private words\"}";
    private static final List<String> PIECES =
            List.of("a", "周四", "\n", "\r", "\u2028", "\"", "\\", "{", "😀", " ", "\t", "null");

    @Test
    void anyTextComesBackAsItWasWritten() throws IOException {
        Random random = new Random(1);
        List<ExportItem> items = new ArrayList<>();
        for (int line = 1; line <= 300; line++) {
            String text = random.ints(random.nextInt(400), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(Collectors.joining());
            Instant at = Instant.ofEpochMilli(random.nextLong(4_000_000_000_000L));
            items.add(
                    random.nextBoolean()
                            ? TurnItem.of("s", line, Role.TOOL, text, at, text)
                            : new MemoryItem(
                                    "m" + line,
                                    Scope.GLOBAL,
                                    text,
                                    MemoryStatus.ACTIVE,
                                    random.nextDouble(),
                                    null,
                                    List.of(new MemoryItem.State(
                                            Claim.of(text),
                                            null,
                                            at,
                                            null,
                                            at,
                                            List.of(new Citation("s", line, 0, text))))));
        }
        for (String lineEnd : List.of("\n", "\r\n", "\n\n")) {
            String lines = items.stream().map(Json::write).collect(Collectors.joining(lineEnd));

            assertThat(read("\uFEFF" + HEADER + lineEnd + lines + lineEnd + ExportHeader.END)
                            .items())
                    .isEqualTo(items);
        }
    }

    @Test
    void aDamagedLineIsTakenOrReportedWithoutItsWordsAndSparesTheOthers() throws IOException {
        Random random = new Random(2);
        for (int round = 0; round < 2000; round++) {
            StringBuilder damaged = new StringBuilder(TURN);
            int at = random.nextInt(damaged.length());
            damaged.replace(
                    at,
                    Math.min(damaged.length(), at + random.nextInt(12)),
                    List.of("", "[", "\"", "null", "-1e999", "{}", ",").get(random.nextInt(7)));

            Collected read = read(String.join("\n", HEADER, damaged, TURN, ExportHeader.END));

            assertThat(read.items().size() + read.skips().size())
                    .as(damaged.toString())
                    .isEqualTo(2);
            assertThat(read.items()).last().isInstanceOf(TurnItem.class);
            assertThat(read.skips())
                    .allMatch(skip -> skip.line() == 2 && !skip.reason().contains("private"));
        }
    }

    @Test
    void aSkipNamesItsCause() throws IOException {
        Collected read = read(String.join(
                "\n",
                HEADER,
                TURN.replace("2026-01-02", "01/02/2026"),
                TURN.replace("\"role\":\"user\",", ""),
                TURN.replace("private", "x".repeat(100_000)),
                "{\"type\":\"token\"}",
                "[".repeat(99),
                ExportHeader.END));

        assertThat(read.skips())
                .extracting(SkippedItem::code)
                .containsExactly("invalid_time", "missing_field", "line_too_long", "unknown_type", "json_too_deep");
        assertThat(read.skips().get(0).reason()).startsWith("at: ");
        assertThat(read.skips().get(1).reason()).isEqualTo("role is required.");
    }

    @Test
    void aFileThatCannotBeTrustedAsAWholeIsRefused() {
        Map<String, String> causes = Map.of(
                HEADER.replace(":1,", ":2,"),
                "format version 2",
                HEADER + "\n" + TURN,
                "cut short",
                HEADER + "\n" + ExportHeader.END + "\n" + HEADER,
                "another export",
                TURN,
                "not a Cairn export",
                "",
                "not a Cairn export");

        causes.forEach((file, cause) -> assertThatThrownBy(() -> read(file)).hasMessageContaining(cause));
    }

    private static Collected read(String file) throws IOException {
        ExportReader reader =
                new ExportReader(new ByteArrayInputStream(file.getBytes(StandardCharsets.UTF_8)), 90_000, 64, 10_000);
        Collected collected = new Collected();
        reader.items(reader.header(), collected);
        return collected;
    }
}
