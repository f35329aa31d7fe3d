package dev.cairn.gateway.console;

import java.util.Locale;
import java.util.Optional;
import java.util.ResourceBundle;

/** The console's fixed texts, from {@code console/texts.properties}. A text with values is in {@link Messages}. */
final class Texts {
    private static final ResourceBundle.Control NO_SYSTEM_LOCALE =
            ResourceBundle.Control.getNoFallbackControl(ResourceBundle.Control.FORMAT_PROPERTIES);

    private Texts() {}

    static Optional<String> find(ConsoleLanguage language, String key) {
        ResourceBundle texts =
                ResourceBundle.getBundle("console/texts", Locale.forLanguageTag(language.label()), NO_SYSTEM_LOCALE);
        return texts.containsKey(key) ? Optional.of(texts.getString(key)) : Optional.empty();
    }
}
