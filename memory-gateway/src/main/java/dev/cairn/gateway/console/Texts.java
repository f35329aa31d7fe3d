package dev.cairn.gateway.console;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ResourceBundle;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The console's fixed texts, from the properties files in {@code console/}. A text with values is in a message bundle. */
public final class Texts {
    private static final List<String> FILES = List.of("console/texts", "console/teams", "console/audit");
    private static final ResourceBundle.Control NO_SYSTEM_LOCALE =
            ResourceBundle.Control.getNoFallbackControl(ResourceBundle.Control.FORMAT_PROPERTIES);

    private Texts() {}

    static Optional<String> find(ConsoleLanguage language, String key) {
        return bundles(language)
                .filter(texts -> texts.containsKey(key))
                .map(texts -> texts.getString(key))
                .findFirst();
    }

    /** The texts whose keys begin with the prefix, by the rest of their keys. Each is given in every language. */
    public static Map<String, String> inAllLanguages(String prefix) {
        return Stream.of(ConsoleLanguage.values())
                .flatMap(Texts::bundles)
                .flatMap(texts -> texts.keySet().stream()
                        .filter(key -> key.startsWith(prefix))
                        .map(key -> Map.entry(key.substring(prefix.length()), texts.getString(key))))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, (one, other) -> one + " " + other));
    }

    private static Stream<ResourceBundle> bundles(ConsoleLanguage language) {
        return FILES.stream()
                .map(file -> ResourceBundle.getBundle(file, Locale.forLanguageTag(language.label()), NO_SYSTEM_LOCALE));
    }
}
