package dev.cairn.gateway.console.frame;

import dev.cairn.core.identity.Space;
import dev.cairn.core.text.Labelled;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;

/** The language, theme and space of a browser: any page takes them as {@code ?lang=}, and so on, and they are kept. */
@Singleton
class Preferences {
    private static final Duration LIFE = Duration.ofDays(365);
    private static final String SPACE = "space";

    private final Cookies cookies;

    Preferences(Cookies cookies) {
        this.cookies = cookies;
    }

    void applyLook(Visit visit) {
        visit.prefer(
                chosen(visit, "lang", Language.class).orElse(visit.language()),
                chosen(visit, "theme", Theme.class).orElse(Theme.AUTO));
    }

    /** A space that is named must exist, so that a form never writes to another one than it showed. */
    void applySpace(Visit visit) {
        String named = visit.form().text(SPACE);
        if (named != null) {
            visit.enter(visit.caller().readable(named).id());
            return;
        }
        cookies.read(visit.request(), SPACE)
                .flatMap(id -> visit.caller().spaces().stream()
                        .map(Space::id)
                        .filter(own -> own.toString().equals(id))
                        .findFirst())
                .ifPresent(visit::enter);
    }

    void keepSpace(Visit visit) {
        String id = Long.toString(visit.space().id());
        if (!cookies.read(visit.request(), SPACE).equals(Optional.of(id))) {
            cookies.write(visit.request(), SPACE, id, LIFE);
        }
    }

    private <E extends Enum<E> & Labelled> Optional<E> chosen(Visit visit, String name, Class<E> type) {
        Optional<E> asked = Optional.ofNullable(visit.form().text(name)).flatMap(label -> Labelled.find(type, label));
        asked.ifPresent(choice -> cookies.write(visit.request(), name, choice.label(), LIFE));
        return asked.or(() -> cookies.read(visit.request(), name).flatMap(label -> Labelled.find(type, label)));
    }
}
