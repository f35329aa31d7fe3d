package dev.cairn.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextDecoderTest {
    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void markedTextIsTheCleanText(String charset) throws IOException {
        for (String text : List.of("", "a", "Café 网站 😀".repeat(5_000))) {
            byte[] bytes = ("\uFEFF" + text).getBytes(charset);

            assertThat(TextDecoder.text(bytes)).isEqualTo(text);
            assertThat(TextDecoder.text(text.getBytes(UTF_8))).isEqualTo(text);
            assertThat(String.join("", TextDecoder.reader(pipe(bytes)).lines().toList()))
                    .isEqualTo(text);
            assertThat(TextDecoder.utf8(pipe(bytes)).readAllBytes()).isEqualTo(text.getBytes(UTF_8));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "GBK", "UTF-16LE", "UTF-16BE"})
    void otherEncodingsAreRefused(String charset) {
        assertThatThrownBy(() -> TextDecoder.text("Café open".getBytes(charset)))
                .isInstanceOf(CharacterCodingException.class);
    }

    /** The JDK's stream for a named pipe fails like this. */
    private static InputStream pipe(byte[] bytes) {
        return new FilterInputStream(new ByteArrayInputStream(bytes)) {
            @Override
            public int available() throws IOException {
                throw new IOException("Illegal seek");
            }
        };
    }
}
