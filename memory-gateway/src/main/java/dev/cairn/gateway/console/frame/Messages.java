package dev.cairn.gateway.console.frame;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The console's words in one language, from {@code console/messages}: a file for the frame and one for each section. */
final class Messages {
    private static final Pattern PLACE = Pattern.compile("\\{(\\d)}");
    private static final Map<Language, Messages> ALL = new EnumMap<>(Language.class);

    static {
        Arrays.stream(Language.values()).forEach(language -> ALL.put(language, new Messages(language)));
    }

    private final Properties texts = new Properties();

    private Messages(Language language) {
        Stream.concat(Stream.of("frame"), Arrays.stream(Section.values()).map(Section::label))
                .flatMap(file ->
                        Resources.text("console/messages/" + file + "." + language.label() + ".properties").stream())
                .forEach(this::load);
    }

    static Messages in(Language language) {
        return Optional.ofNullable(ALL.get(language)).orElseThrow();
    }

    static String number(Number value) {
        return String.format(Locale.ROOT, "%,d", value.longValue());
    }

    /** Fills {0}, {1} and so on. If the first value is 1, the key's {@code _one} form is used where there is one. */
    Optional<String> find(String key, List<?> values) {
        boolean one = !values.isEmpty() && values.get(0) instanceof Number count && count.longValue() == 1;
        return Optional.ofNullable(texts.getProperty(one && texts.containsKey(key + "_one") ? key + "_one" : key))
                .map(text -> PLACE.matcher(text).replaceAll(place -> {
                    int index = Integer.parseInt(place.group(1));
                    return Matcher.quoteReplacement(index < values.size() ? shown(values.get(index)) : "");
                }));
    }

    String get(String key, List<?> values) {
        return find(key, values).orElseThrow(() -> new IllegalArgumentException("No message " + key));
    }

    private static String shown(Object value) {
        return value instanceof Long || value instanceof Integer ? number((Number) value) : String.valueOf(value);
    }

    private void load(String file) {
        try {
            texts.load(new StringReader(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
