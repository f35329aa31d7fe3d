package dev.cairn.cli.hook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.cli.capture.CaptureFolder;
import dev.cairn.cli.capture.CaptureRules;
import dev.cairn.cli.hosts.Host;
import dev.cairn.cli.json.LightJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExcludedFolderTrackerTest {
    @TempDir
    Path home;

    @Test
    void conversationThatLeavesAnExcludedFolderStaysOutUntilTheRuleIsLifted() throws IOException {
        assertThat(isLetIn("s1", "shop", "nda")).isTrue();
        assertThat(isLetIn("s1", "nda/plans", "nda")).isFalse();

        assertThat(isLetIn("s1", "shop", "nda")).isFalse();
        assertThat(isLetIn("s2", "shop", "nda")).isTrue();
        assertThat(isLetIn("s1", "shop", "other")).isTrue();
    }

    private boolean isLetIn(String session, String folder, String excluded) throws IOException {
        LightJson event = new LightJson()
                .with("session_id", session)
                .with("cwd", home.resolve(folder).toString());
        return ExcludedFolderTracker.isAllowedBy(
                new CaptureRules(List.of(), List.of(home.resolve(excluded)), null, List.of()),
                CaptureFolder.of(home, Host.CODEX),
                new HookInput(Host.CODEX, LightJson.read(event.toString()), Path.of("")));
    }
}
