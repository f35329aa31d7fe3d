package dev.cairn.gateway.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MessageTranslatorTest {
    @Test
    void eachSentenceIsRewordedWithItsValuesAndAnUnknownOneStays() {
        assertThat(MessageTranslator.in(
                        ConsoleLanguage.ZH, "There is a secret in the tags. Say where it is kept instead. Costs $1."))
                .isEqualTo("标签中含有密钥。请改为说明它存放在哪里。Costs $1.");
        assertThat(MessageTranslator.in(ConsoleLanguage.ZH, "The receiver answered 502 through the proxy gate:3128."))
                .isEqualTo("接收方返回 502（经代理 gate:3128）。");
        assertThat(MessageTranslator.in(ConsoleLanguage.EN, "It resembles memory 7 with another number and polarity."))
                .isEqualTo(
                        "It is much like another memory, but a number or date differs, and one says yes where the other says no.");
    }

    /** Rewording a sentence in the code would otherwise turn it back into English, unnoticed. */
    @Test
    void everyWholeSentenceIsOneThatTheServerSays() throws IOException {
        StringBuilder sources = new StringBuilder();
        for (String module : List.of("../libs", "../ingest-worker", ".")) {
            try (Stream<Path> files = Files.walk(Path.of(module))) {
                for (Path file : files.filter(path -> path.toString().matches(".*/src/main/.*\\.java"))
                        .toList()) {
                    sources.append(Files.readString(file).replaceAll("\"\\s+\\+ \"", ""));
                }
            }
        }
        assertThat(Files.readAllLines(Path.of("src/main/resources/console/explanations.txt")).stream()
                        .filter(line -> !line.isBlank() && !line.startsWith("#"))
                        .map(line -> line.substring(0, line.indexOf('|')).strip())
                        .filter(said -> said.endsWith("."))
                        .map(said -> Stream.of(said.split("\\{}|\\.$", -1))
                                .max(Comparator.comparingInt(String::length))
                                .orElseThrow())
                        .map(words -> words.strip().replaceFirst("^The text ", ""))
                        .filter(words -> sources.indexOf(words) < 0))
                .isEmpty();
    }
}
