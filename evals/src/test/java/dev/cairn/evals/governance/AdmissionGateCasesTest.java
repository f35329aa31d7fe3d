package dev.cairn.evals.governance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdmissionGateCasesTest {
    @TempDir
    Path folder;

    @Test
    void aFileHoldsOneCaseALine() throws IOException {
        Path file = Files.writeString(folder.resolve("cases.txt"), "\uFEFF# About\r\none\\ntwo\r\n\r\n三\\u200b\r\n");

        assertThat(AdmissionGateCases.fromFile(file)).containsExactly("one\ntwo", "三\u200B");
    }

    @Test
    void aFileThatIsMissingOrHasNoCaseIsRefused() throws IOException {
        Path empty = Files.writeString(folder.resolve("empty.txt"), "# About\n");

        assertThatThrownBy(() -> AdmissionGateCases.fromFile(empty)).hasMessageContaining("no case");
        assertThatThrownBy(() -> AdmissionGateCases.fromFile(folder.resolve("missing.txt")))
                .hasMessageContaining("missing.txt");
    }
}
