package dev.cairn.evals.docs;

import static dev.cairn.evals.docs.Markdown.code;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Describes the settings from the comments and defaults in the {@code @ConfigMapping} interfaces. */
final class SettingReference {
    private static final String COMMENT = "(?:/\\*\\*([^*]*(?:\\*(?!/)[^*]*)*)\\*/\\s*)?";
    private static final Pattern MAPPING =
            Pattern.compile(COMMENT + "(?:@\\w+\\s+)*@ConfigMapping\\(prefix = \"([^\"]+)\"\\)");
    private static final Pattern SETTING = Pattern.compile(
            COMMENT + "(?:@WithDefault\\(\"([^\"]*)\"\\)\\s*)?^ {4}[\\w<>]+ (\\w+)\\(\\);", Pattern.MULTILINE);
    private static final Pattern PROPERTY =
            Pattern.compile("@ConfigProperty\\(name = \"([^\"]+)\"(?:, defaultValue = \"([^\"]*)\")?");
    private static final Pattern EXPRESSION = Pattern.compile("\\$\\{(cairn\\.[\\w.-]+)(?::([^}]*))?}");

    private SettingReference() {}

    static String groups() {
        return sources().stream()
                .flatMap(source -> MAPPING.matcher(source).results().map(mapping -> group(mapping, source)))
                .sorted(Comparator.naturalOrder())
                .collect(joining());
    }

    /** The name, and the default if there is one, of each setting that is read by itself. Its row is written by hand. */
    static List<List<String>> singleSettings() {
        return sources().stream()
                .flatMap(source -> Stream.of(PROPERTY, EXPRESSION)
                        .flatMap(use -> use.matcher(source).results()))
                .map(use -> List.of(code(variable(use.group(1))), Objects.toString(use.group(2), "")))
                .toList();
    }

    private static String group(MatchResult mapping, String source) {
        String prefix = variable(mapping.group(2));
        return "\n### " + prefix + "_…\n\n" + prose(mapping.group(1), prefix) + "\n"
                + Markdown.header("Setting", "Default", "Meaning")
                + SETTING.matcher(source)
                        .results()
                        .map(setting -> row(prefix + "_" + variable(setting.group(3)), setting))
                        .collect(joining());
    }

    private static String row(String name, MatchResult setting) {
        return Markdown.row(code(name), code(Objects.toString(setting.group(2), "")), prose(setting.group(1), name));
    }

    private static String variable(String property) {
        return property.replaceAll("[.-]|(?=[A-Z])", "_").toUpperCase(Locale.ROOT);
    }

    private static String prose(String comment, String name) {
        assertThat(comment).as("the comment that describes " + name).isNotBlank();
        return Markdown.text(comment.replaceAll("\\n\\s*\\*", " ").replaceAll("\\{@code\\s+([^}]*)}", "`$1`"));
    }

    private static List<String> sources() {
        return Checkout.files(".*/src/main/.*\\.(java|properties)").stream()
                .map(Checkout::read)
                .toList();
    }
}
