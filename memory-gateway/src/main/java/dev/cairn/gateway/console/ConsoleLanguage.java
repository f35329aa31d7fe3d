package dev.cairn.gateway.console;

import dev.cairn.core.text.Labelled;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The languages that the console speaks. */
public enum ConsoleLanguage implements Labelled {
    EN,
    ZH;

    /** Returns the language that an Accept-Language header prefers, or else English. */
    static ConsoleLanguage accepted(@Nullable String header) {
        try {
            String tag =
                    header == null ? null : Locale.lookupTag(Locale.LanguageRange.parse(header), List.of("en", "zh"));
            return "zh".equals(tag) ? ZH : EN;
        } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
            return EN;
        }
    }

    public String tag() {
        return this == ZH ? "zh-Hans" : "en";
    }
}
