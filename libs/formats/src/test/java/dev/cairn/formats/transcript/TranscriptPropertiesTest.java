package dev.cairn.formats.transcript;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.cairn.core.archive.Role;
import dev.cairn.core.error.CairnException;
import dev.cairn.formats.transcript.HostLog.Said;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What must hold for every host's log, on conversations drawn from fixed seeds. */
class TranscriptPropertiesTest {
    private static final int SEEDS = 25;
    private static final List<String> WORDS = List.of(
            "yes",
            "port 8123",
            "café",
            "周四上线",
            "🙂",
            "a\u2028b",
            "one\ntwo",
            "\"quoted\"",
            "C:\\temp",
            "{\"type\":\"user\"}",
            "<b>");

    private record Sample(List<Said> said, List<String> lines) {
        String text() {
            return String.join("\n", lines) + "\n";
        }

        byte[] bytes() {
            return text().getBytes(UTF_8);
        }
    }

    static Stream<TranscriptFormat> hosts() {
        return Stream.of(TranscriptFormat.values()).filter(TranscriptFormat::isHost);
    }

    @ParameterizedTest
    @MethodSource("hosts")
    void whatWasSaidIsReadBackAndNothingElse(TranscriptFormat host) {
        forSamples(host, (sample, dice) -> {
            Transcript read = read(sample.bytes());

            assertThat(read.adapter()).isEqualTo(host);
            assertThat(Said.of(read.turns())).isEqualTo(sample.said());
            assertThat(read.remarks()).isEmpty();
            assertThat(read.turns()).map(LogTurn::id).doesNotContainNull().doesNotHaveDuplicates();
            assertThat(read.turns()).allMatch(turn -> (turn.role() == Role.TOOL) == "shell".equals(turn.name()));
        });
    }

    @ParameterizedTest
    @MethodSource("hosts")
    void resavedLogGivesTheSameTurnsWithTheSameIds(TranscriptFormat host) {
        forSamples(host, (sample, dice) -> {
            String text = sample.text();
            List<LogTurn> expected = read(sample.bytes()).turns();

            assertThat(List.of(
                            ("\uFEFF" + text).getBytes(UTF_8),
                            text.replace("\n", "\r\n").getBytes(UTF_8),
                            text.replace("\n", "\r").getBytes(UTF_8),
                            text.replace("\n", " \n\n").getBytes(UTF_8),
                            text.strip().getBytes(UTF_8),
                            text.replace("Z\"", "+00:00\"").getBytes(UTF_8),
                            text.getBytes(UTF_16),
                            ("\uFEFF" + text).getBytes(UTF_16LE),
                            frames(sample.lines())))
                    .allSatisfy(form -> assertThat(read(form).turns()).isEqualTo(expected));
        });
    }

    @ParameterizedTest
    @MethodSource("hosts")
    void badLinesAreCountedAndCostNoTurn(TranscriptFormat host) {
        forSamples(host, (sample, dice) -> {
            List<String> lines = new ArrayList<>(sample.lines());
            int bad = 1 + dice.nextInt(3);
            for (int count = 0; count < bad; count++) {
                String whole = sample.lines().get(dice.nextInt(sample.lines().size()));
                lines.add(1 + dice.nextInt(lines.size()), whole.substring(0, 1 + dice.nextInt(20)));
            }
            Transcript read = read(new Sample(sample.said(), lines).bytes());

            assertThat(read.badLines()).isEqualTo(bad);
            assertThat(Said.of(read.turns())).isEqualTo(sample.said());
        });
    }

    @ParameterizedTest
    @MethodSource("hosts")
    void logThatGrowsByAnyBytesIsFollowedWithoutLossOrRepeat(TranscriptFormat host) {
        forSamples(host, (sample, dice) -> {
            byte[] whole = dice.nextBoolean() ? sample.bytes() : frames(sample.lines());
            Map<String, LogTurn> followed = new LinkedHashMap<>();
            LogPosition cursor = LogPosition.START;
            for (int length = 200; length < whole.length + 400; length += 1 + dice.nextInt(399)) {
                LogSource written = source(Arrays.copyOf(whole, Math.min(length, whole.length)));
                Transcript part;
                do {
                    part = TranscriptReader.readOn(
                            written, null, LogPosition.parse(cursor.toString()), 1 + dice.nextInt(40));
                    assertThat(part.restarted()).isFalse();
                    assertThat(part.badLines()).isZero();
                    part.turns()
                            .forEach(turn ->
                                    assertThat(followed.put(turn.id(), turn)).isNull());
                    cursor = part.cursor();
                } while (part.more());
            }

            assertThat(followed.values()).containsExactlyElementsOf(read(whole).turns());
        });
    }

    @ParameterizedTest
    @MethodSource("hosts")
    void truncatedLogIsReadAgainFromItsStart(TranscriptFormat host) {
        forSamples(host, (sample, dice) -> {
            LogPosition end = read(sample.bytes()).cursor();
            byte[] shorter = new Sample(
                            List.of(), sample.lines().subList(0, sample.lines().size() - 1))
                    .bytes();
            Transcript again = TranscriptReader.readOn(source(shorter), null, end, Integer.MAX_VALUE);

            assertThat(again.restarted()).isTrue();
            assertThat(again.turns()).isEqualTo(read(shorter).turns());
        });
    }

    @ParameterizedTest
    @MethodSource("hosts")
    void damagedLogIsReadOrRefusedByName(TranscriptFormat host) {
        forSamples(host, (sample, dice) -> {
            for (int round = 0; round < 8; round++) {
                byte[] bytes = round == 0 ? frames(sample.lines()) : sample.bytes();
                for (int flips = 1 + dice.nextInt(30); flips > 0; flips--) {
                    bytes[dice.nextInt(bytes.length)] = (byte) dice.nextInt(256);
                }
                try {
                    assertThat(read(bytes).turns())
                            .noneMatch(turn -> turn.content().isBlank());
                } catch (CairnException refusal) {
                    assertThat(refusal.detail()).startsWith("Cannot read session.jsonl: ");
                }
            }
        });
    }

    private static void forSamples(TranscriptFormat host, BiConsumer<Sample, Random> property) {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random dice = new Random(seed * 7919L);
            List<Said> said = new ArrayList<>();
            for (int turn = 0, turns = 1 + dice.nextInt(12); turn < turns; turn++) {
                Role role = turn == 0 ? Role.USER : List.of(Role.values()).get(dice.nextInt(3));
                String words = WORDS.get(dice.nextInt(WORDS.size()))
                        + (dice.nextBoolean() ? "" : " " + WORDS.get(dice.nextInt(WORDS.size())));
                said.add(new Said(
                        role, words, Instant.parse("2026-05-04T09:00:00.250Z").plusSeconds(turn)));
            }
            try {
                property.accept(new Sample(said, new HostLog(host).lines(said)), dice);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("Seed " + seed + ": " + e, e);
            }
        }
    }

    /** One zstd frame to a line, as a host that appends to a compressed log writes them. */
    private static byte[] frames(List<String> lines) {
        ByteArrayOutputStream frames = new ByteArrayOutputStream();
        lines.forEach(line -> frames.writeBytes(Zstd.compress((line + "\n").getBytes(UTF_8))));
        return frames.toByteArray();
    }

    private static LogSource source(byte[] bytes) {
        return LogSource.of("session.jsonl", bytes);
    }

    private static Transcript read(byte[] bytes) {
        return TranscriptReader.read(source(bytes), null);
    }
}
