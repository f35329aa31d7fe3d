package dev.cairn.gateway.console.frame;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cairn.core.text.Labelled;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;

/** The language, theme and time zone of a browser: any page takes them as {@code ?lang=}, and so on, and they are kept. */
@Singleton
class Preferences {
    private static final Duration LIFE = Duration.ofDays(365);
    private static final String ZONE = "timezone";
    private static final Set<String> ZONES = ZoneId.getAvailableZoneIds();

    private final Cookies cookies;

    Preferences(Cookies cookies) {
        this.cookies = cookies;
    }

    void apply(PageCall visit) {
        visit.prefer(
                chosen(visit, "lang", Language.class).orElse(visit.language()),
                chosen(visit, "theme", Theme.class).orElse(Theme.AUTO),
                zone(visit));
    }

    /** A cookie's value cannot hold the slash or the plus of a zone's name, so it is kept in hexadecimal. */
    private ZoneId zone(PageCall visit) {
        Optional<String> asked = Optional.ofNullable(visit.form().text(ZONE)).filter(ZONES::contains);
        asked.ifPresent(
                name -> cookies.write(visit.request(), ZONE, HexFormat.of().formatHex(name.getBytes(UTF_8)), LIFE));
        return ZoneId.of(asked.or(() -> cookies.read(visit.request(), ZONE)
                        .filter(kept -> kept.matches("(\\p{XDigit}{2})+"))
                        .map(kept -> new String(HexFormat.of().parseHex(kept), UTF_8))
                        .filter(ZONES::contains))
                .orElse("UTC"));
    }

    private <E extends Enum<E> & Labelled> Optional<E> chosen(PageCall visit, String name, Class<E> type) {
        Optional<E> asked = Optional.ofNullable(visit.form().text(name)).flatMap(label -> Labelled.find(type, label));
        asked.ifPresent(choice -> cookies.write(visit.request(), name, choice.label(), LIFE));
        return asked.or(() -> cookies.read(visit.request(), name).flatMap(label -> Labelled.find(type, label)));
    }
}
