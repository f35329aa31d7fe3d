package dev.cairn.gateway.console;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ResourceBundle;
import java.util.stream.Collectors;

/**
 * The console's fixed texts, from the resource bundle {@code console/texts}. They are not in {@link Messages}, because
 * many keys are put together at run time, such as {@code error_} and a code.
 */
public final class Texts {
    private static final ResourceBundle.Control NO_SYSTEM_LOCALE =
            ResourceBundle.Control.getNoFallbackControl(ResourceBundle.Control.FORMAT_PROPERTIES);

    private Texts() {}

    static Optional<String> find(ConsoleLanguage language, String key) {
        ResourceBundle texts = bundle(language);
        return texts.containsKey(key) ? Optional.of(texts.getString(key)) : Optional.empty();
    }

    /**
     * Returns the texts whose keys begin with the prefix, by key with the prefix removed. Each value is the English
     * text followed by the Chinese, so that a search in either language matches it.
     */
    public static Map<String, String> inAllLanguages(String prefix) {
        return bundle(ConsoleLanguage.EN).keySet().stream()
                .filter(key -> key.startsWith(prefix))
                .collect(Collectors.toMap(
                        key -> key.substring(prefix.length()),
                        key -> bundle(ConsoleLanguage.EN).getString(key) + " "
                                + bundle(ConsoleLanguage.ZH).getString(key)));
    }

    private static ResourceBundle bundle(ConsoleLanguage language) {
        return ResourceBundle.getBundle("console/texts", Locale.forLanguageTag(language.label()), NO_SYSTEM_LOCALE);
    }
}
