package dev.cairn.gateway.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cairn.core.text.Labelled;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;

/** Reads the language, theme and time zone from query parameters such as {@code ?lang=}, and keeps them in cookies. */
@Singleton
class Preferences {
    private static final Duration LIFE = Duration.ofDays(365);
    private static final String ZONE = "timezone";
    private static final Set<String> ZONES = ZoneId.getAvailableZoneIds();

    private final Cookies cookies;

    Preferences(Cookies cookies) {
        this.cookies = cookies;
    }

    void apply(ConsoleRequest call) {
        call.prefer(
                chosen(call, "lang", ConsoleLanguage.class).orElse(call.language()),
                chosen(call, "theme", Theme.class).orElse(Theme.AUTO),
                zone(call));
    }

    /** A cookie's value cannot hold the slash or the plus of a zone's name, so it is kept in hexadecimal. */
    private ZoneId zone(ConsoleRequest call) {
        Optional<String> asked = Optional.ofNullable(call.value(ZONE)).filter(ZONES::contains);
        asked.ifPresent(
                name -> cookies.write(call.request(), ZONE, HexFormat.of().formatHex(name.getBytes(UTF_8)), LIFE));
        return ZoneId.of(asked.or(() -> cookies.read(call.request(), ZONE)
                        .filter(kept -> kept.matches("(\\p{XDigit}{2})+"))
                        .map(kept -> new String(HexFormat.of().parseHex(kept), UTF_8))
                        .filter(ZONES::contains))
                .orElse("UTC"));
    }

    private <E extends Enum<E> & Labelled> Optional<E> chosen(ConsoleRequest call, String name, Class<E> type) {
        Optional<E> asked = Optional.ofNullable(call.value(name)).flatMap(label -> Labelled.find(type, label));
        asked.ifPresent(choice -> cookies.write(call.request(), name, choice.label(), LIFE));
        return asked.or(() -> cookies.read(call.request(), name).flatMap(label -> Labelled.find(type, label)));
    }
}
