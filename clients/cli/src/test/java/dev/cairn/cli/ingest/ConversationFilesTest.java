package dev.cairn.cli.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.TextInput;
import dev.cairn.core.error.CairnException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversationFilesTest {
    private static final String TURNS = "\r\n[{\"role\": \"user\",\r\n \"content\": \"Café opens at nine\"}]\r\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "UTF-16LE,false"})
    void turnListReadsTheSameInEveryUnicodeEncoding(String charset, boolean mark) throws IOException {
        JsonNode body = read((mark ? "\uFEFF" : "") + TURNS, charset);

        assertThat(body.at("/turns/0/content").asText()).isEqualTo("Café opens at nine");
    }

    @Test
    void requestBodyKeepsItsOwnFields() throws IOException {
        JsonNode body = read("{\"scope\": \"repo:cafe\", \"turns\": " + TURNS + "}", "UTF-8");

        assertThat(body.path("scope").asText()).isEqualTo("repo:cafe");
        assertThat(body.path("turns")).hasSize(1);
    }

    @Test
    void legacyEncodingIsRefusedRatherThanGarbled() {
        assertThatThrownBy(() -> read(TURNS, "windows-1252")).hasMessageContaining("Save it as UTF-8");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "'  '               | it is empty",
                "role,content       | Known formats",
                "{\"messages\": []} | no \"turns\" list",
                "[{\"role\":        | line 1",
                "[] []              | not one valid JSON value"
            })
    void unusableFileIsRefusedWithItsNameAndTheCause(String text, String cause) {
        assertThatThrownBy(() -> read(text, "UTF-8"))
                .isInstanceOf(CairnException.class)
                .hasMessageContainingAll("chat.json", cause);
    }

    private JsonNode read(String text, String charset) throws IOException {
        Path file = Files.writeString(folder.resolve("chat.json"), text, Charset.forName(charset));
        return ConversationFiles.read(new TextInput(file.toString()));
    }
}
