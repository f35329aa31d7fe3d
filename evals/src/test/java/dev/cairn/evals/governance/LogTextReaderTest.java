package dev.cairn.evals.governance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogTextReaderTest {
    @TempDir
    Path folder;

    @Test
    void textsAreFoundAtAnyDepthDespiteAByteOrderMarkAndBlankLines() throws IOException {
        Files.writeString(
                folder.resolve("a.jsonl"),
                "\uFEFF{\"content\":\"one\",\"id\":\"x\"}\r\n\r\n{\"message\":{\"content\":[{\"text\":\"two\"}]}}\r\n");

        assertThat(LogTextReader.readFolder(folder)).containsExactly("one", "two");
    }

    @Test
    void aBrokenLogIsRefusedWithItsLine() throws IOException {
        Files.writeString(folder.resolve("a.jsonl"), "{\"content\":\"one\"}\n{\"content\":");

        assertThatThrownBy(() -> LogTextReader.readFolder(folder)).hasMessageContainingAll("a.jsonl", "line 2");
    }

    @Test
    void aFolderWithoutLogsIsRefused() {
        assertThatThrownBy(() -> LogTextReader.readFolder(folder)).hasMessageContaining("no .jsonl log");
    }
}
