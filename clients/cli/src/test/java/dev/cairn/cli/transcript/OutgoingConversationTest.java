package dev.cairn.cli.transcript;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cairn.cli.capture.CaptureRules;
import dev.cairn.cli.hosts.Host;
import dev.cairn.formats.transcript.LogSource;
import dev.cairn.formats.transcript.LogTurn;
import dev.cairn.formats.transcript.TranscriptReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutgoingConversationTest {
    private static final String PROMPT =
            "{'timestamp':'2026-05-04T%s:00:00Z','type':'response_item','payload':{'type':'message','role':'user','content':'%s'}}\n";
    private static final String HELLO = PROMPT.formatted("09", "Hello");

    @TempDir
    Path home;

    @Test
    void secretsAndWhatWasSaidDuringAPauseStayHere() throws IOException {
        CaptureRules.load(home, Host.CODEX)
                .pausedAt(Instant.parse("2026-05-04T09:30:00Z"))
                .resumedAt(Instant.parse("2026-05-04T10:30:00Z"))
                .save(home, Host.CODEX);

        OutgoingConversation outgoing = of(PROMPT.formatted("09", "Use ghp_" + "a1B2".repeat(9))
                        + PROMPT.formatted("10", "Off the record"))
                .orElseThrow();

        assertThat(outgoing.transcript().turns())
                .map(LogTurn::content)
                .singleElement()
                .asString()
                .startsWith("Use [REDACTED:");
    }

    @Test
    void logStaysHereIfItVisitsAnExcludedFolderOrNamesNone() throws IOException {
        CaptureRules.load(home, Host.CODEX)
                .withPaths(List.of(), List.of(Path.of("/src/private")))
                .save(home, Host.CODEX);

        assertThat(of(header("'cwd':'/src/shop'") + HELLO)).isPresent();
        assertThat(of(header("'cwd':'/src/shop'") + "{'type':'turn_context','payload':{'cwd':'/src/private/a'}}\n"
                        + HELLO))
                .isEmpty();
        assertThat(of(HELLO)).isEmpty();
    }

    @Test
    void folderThatIsGoneOrForeignStillGivesAScope() {
        assertThat(of(header("'cwd':'/gone/clone','git':{'repository_url':'git@example.com:acme/shop.git'}") + HELLO)
                        .map(outgoing -> outgoing.project().scope()))
                .contains("repo:acme-shop");
        assertThat(of(header("'cwd':'C:\\\\work\\\\Ledger'") + HELLO)
                        .map(outgoing -> outgoing.project().scope()))
                .contains("repo:ledger");
        assertThat(of(HELLO).map(outgoing -> outgoing.project().scope())).contains("global");
    }

    @Test
    void turnsWithoutIdsAreSplitOnlyUnderASessionId() {
        String turn = "{'role':'user','content':'again'}\n";
        OutgoingConversation tooLong = of(turn.repeat(10_001)).orElseThrow();

        assertThat(of(turn.repeat(2_500)).orElseThrow().batches(false)).hasSize(1);
        assertThat(tooLong.batches(true).stream()
                        .flatMap(List::stream)
                        .map(LogTurn::id)
                        .distinct()
                        .count())
                .isEqualTo(10_001);
        assertThatThrownBy(() -> tooLong.batches(false)).hasMessageContaining("session id");
    }

    private static String header(String fields) {
        return "{'type':'session_meta','payload':{'id':'s'," + fields + "}}\n";
    }

    private Optional<OutgoingConversation> of(String log) {
        return OutgoingConversation.of(
                TranscriptReader.read(
                        LogSource.of("log.jsonl", log.replace('\'', '"').getBytes(StandardCharsets.UTF_8)), null),
                home);
    }
}
