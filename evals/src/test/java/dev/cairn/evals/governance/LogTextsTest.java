package dev.cairn.evals.governance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogTextsTest {
    @TempDir
    Path folder;

    @Test
    void textsAreFoundAtAnyDepthDespiteAByteOrderMarkAndBlankLines() throws IOException {
        Files.writeString(
                folder.resolve("a.jsonl"),
                "\uFEFF{\"content\":\"one\",\"id\":\"x\"}\r\n\r\n{\"message\":{\"content\":[{\"text\":\"two\"}]}}\r\n");

        assertThat(LogTexts.under(folder)).containsExactly("one", "two");
    }

    @Test
    void aBrokenLogIsRefusedWithItsLine() throws IOException {
        Files.writeString(folder.resolve("a.jsonl"), "{\"content\":\"one\"}\n{\"content\":");

        assertThatThrownBy(() -> LogTexts.under(folder)).hasMessageContainingAll("a.jsonl", "line 2");
    }

    @Test
    void aFolderWithoutLogsIsRefused() {
        assertThatThrownBy(() -> LogTexts.under(folder)).hasMessageContaining("no .jsonl log");
    }
}
