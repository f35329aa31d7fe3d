package dev.cairn.gateway.console.frame;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConsoleFilesTest {
    private static final Path TEMPLATES = Path.of("src/main/resources/console/templates");

    @Test
    void everyTemplateParsesAndHoldsNothingThatThePolicyWouldBlock() throws IOException {
        for (Path file : files(TEMPLATES)) {
            assertThat(Templates.named(TEMPLATES.relativize(file).toString().replace(".html", "")))
                    .isNotNull();
            assertThat(Files.readString(file))
                    .as("%s", file)
                    .doesNotContainPattern(" style=|<style| on[a-z]+=\"|hx-on");
        }
    }

    @Test
    void everyFormThatPostsCarriesTheCsrfToken() throws IOException {
        for (Path file : files(TEMPLATES)) {
            assertThat(matches("(?s)(<form method=\"post\".*?</form>)", file))
                    .as("%s", file)
                    .allMatch(form -> form.contains("{#guard "));
        }
    }

    @Test
    void everyLinkCarriesItsSpace() throws IOException {
        for (Path file : files(TEMPLATES)) {
            assertThat(matches("(?:<a [^>]*?href|hx-get)=\"([^\"]*)", file))
                    .as("%s: end the address with ?{ui:inSpace}", file)
                    .allMatch(address ->
                            address.matches(".*(ui:(inSpace|here|link)|[?;]space=).*|#.*|/sign-in|/oidc/login"));
        }
    }

    @Test
    void everyFilterCarriesItsSpace() throws IOException {
        for (Path file : files(TEMPLATES)) {
            assertThat(matches("(?s)(<form (?!method=\"post\").*?</form>)", file))
                    .as("%s", file)
                    .allMatch(form -> form.contains("{#include space-field /}"));
        }
    }

    @Test
    void everyMessageThatIsUsedExists() throws IOException {
        for (Path file : files(TEMPLATES)) {
            assertKnown(matches("\\bt:(\\w+)", file), file);
        }
        for (Path file : files(Path.of("src/main/java/dev/cairn/gateway/console"))) {
            assertKnown(matches("saying\\(\\s*\"(\\w+)\"[,)]", file), file);
        }
    }

    @Test
    void chineseSaysAllThatEnglishDoes() throws IOException {
        for (Path file : files(Path.of("src/main/resources/console/messages"))) {
            Path chinese = Path.of(file.toString().replace(".en.", ".zh."));
            assertThat(keys(file).stream().filter(key -> !key.endsWith("_one")))
                    .as("%s", file)
                    .containsExactlyInAnyOrderElementsOf(keys(chinese));
        }
    }

    private static void assertKnown(List<String> keys, Path file) {
        assertThat(keys.stream()
                        .filter(key ->
                                Messages.in(Language.EN).find(key, List.of()).isEmpty()))
                .as("missing messages of %s", file)
                .isEmpty();
    }

    private static List<String> matches(String pattern, Path file) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(file))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static Set<String> keys(Path file) throws IOException {
        Properties messages = new Properties();
        try (Reader reader = Files.newBufferedReader(file)) {
            messages.load(reader);
        }
        return messages.stringPropertyNames();
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }
}
