package dev.cairn.gateway.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.store.jobs.Stage;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConsoleFilesTest {
    private static final Path TEMPLATES = Path.of("src/main/resources/templates");

    @Test
    void noTemplateHoldsWhatThePolicyWouldBlock() throws IOException {
        for (Path file : files(TEMPLATES)) {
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
                    .as("%s: end the address with ?{cdi:page.inSpace}", file)
                    .allMatch(address ->
                            address.matches(".*(cdi:page.(inSpace|here|link)|[?;]space=).*|#.*|/sign-in|/oidc/login"));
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
    void everyFixedTextThatIsUsedExists() throws IOException {
        for (Path file : files(TEMPLATES)) {
            assertKnown(matches("\\bt:(\\w+)", file), file);
        }
        for (Path file : files(Path.of("src/main/java/dev/cairn/gateway/console"))) {
            assertKnown(matches("(?:redirects\\.\\w+|switchTo)\\([^;]*?\"([a-z]+_\\w+)\"[,)]", file), file);
        }
    }

    /** A value with no text is shown by its English name in every language. */
    @Test
    void everyStageAndRankingSignalHasAText() throws IOException {
        Path signals = Path.of("../libs/search/src/main/java/dev/cairn/search/rank/Signal.java");
        assertKnown(
                Stream.concat(
                                Stream.of(Stage.values()).map(stage -> "stage_" + stage.label()),
                                matches("(?m)^    ([A-Z_]+),?$", signals).stream()
                                        .map(name -> "search_signal_" + name.toLowerCase(Locale.ROOT)))
                        .toList(),
                signals);
    }

    @Test
    void chineseSaysAllThatEnglishDoes() throws IOException {
        for (String name : List.of("console/texts", "messages/msg")) {
            assertThat(keys(Path.of("src/main/resources/" + name + "_zh.properties")))
                    .containsExactlyInAnyOrderElementsOf(keys(Path.of("src/main/resources/" + name + ".properties")));
        }
    }

    @Test
    void everyPageSaysWhoMayOpenIt() throws IOException {
        for (Path file : files(Path.of("src/main/java/dev/cairn/gateway/console"))) {
            String source = Files.readString(file);
            if (source.contains("@Path(")) {
                assertThat(source).as("%s", file).containsAnyOf("@RolesAllowed(", "@PermitAll");
            }
        }
    }

    private static void assertKnown(List<String> keys, Path file) {
        assertThat(keys.stream()
                        .filter(key -> Texts.find(ConsoleLanguage.EN, key).isEmpty()))
                .as("missing texts of %s", file)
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
