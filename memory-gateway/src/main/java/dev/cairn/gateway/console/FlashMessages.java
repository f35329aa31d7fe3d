package dev.cairn.gateway.console;

import dev.cairn.core.identity.Space;
import dev.cairn.core.redact.RedactionCounter;
import jakarta.enterprise.context.RequestScoped;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Carries the message that confirms a user's change across the redirect to the next page. Its cookies hold no user
 * text, only the key of a fixed text, numbers, and the kinds of secret that were redacted.
 */
@RequestScoped
class FlashMessages {
    private static final String NOTICE = "notice";
    private static final String REDACTED = "redacted";
    private static final Duration LIFE = Duration.ofMinutes(1);

    private final Map<String, Integer> redacted = new TreeMap<>();
    private final ConsoleRequest call;
    private final Cookies cookies;

    FlashMessages(ConsoleRequest call, Cookies cookies) {
        this.call = call;
        this.cookies = cookies;
    }

    /**
     * A message to show. {@code redacted} lists the kinds of secret that were removed from the form. {@code space}
     * names the space that was changed, if the page shows another.
     */
    public record Notice(
            String text,
            @Nullable String redacted,
            @Nullable String space) {}

    void noteRedactions() {
        redacted.putAll(RedactionCounter.soFar());
    }

    /**
     * Stores a message for the next page. It records which space was changed, because the next page to load may be in
     * another browser tab that shows another space.
     */
    void leave(String key, @Nullable Space space, long... numbers) {
        String suffix = Arrays.stream(numbers).mapToObj(number -> "." + number).collect(Collectors.joining());
        cookies.write(call.request(), NOTICE, (space == null ? "" : space.id()) + "." + key + suffix, LIFE);
        noteRedactions();
        if (!redacted.isEmpty()) {
            String counts = redacted.entrySet().stream()
                    .map(kind -> kind.getKey() + "-" + kind.getValue())
                    .collect(Collectors.joining("."));
            cookies.write(call.request(), REDACTED, counts, LIFE);
        }
    }

    Optional<Notice> take() {
        return take(NOTICE)
                .filter(text -> text.matches("\\d*\\.\\w+(\\.\\d{1,18})?"))
                .map(text -> text.split("\\.", -1))
                .flatMap(parts -> Texts.find(call.language(), parts[1])
                        .map(text -> text.formatted(parts.length > 2 ? Long.parseLong(parts[2]) : 0))
                        .map(text -> new Notice(text, takeRedacted(), spaceName(parts[0]))));
    }

    private Optional<String> take(String cookie) {
        Optional<String> value = cookies.read(call.request(), cookie);
        value.ifPresent(taken -> cookies.clear(call.request(), cookie));
        return value;
    }

    private @Nullable String takeRedacted() {
        return take(REDACTED)
                .map(text -> text.replace(".", ", ").replaceAll("-(\\d+)", " ($1)"))
                .orElse(null);
    }

    /** Returns the space's name, or null if it is the space that the page shows anyway. */
    private @Nullable String spaceName(String id) {
        return (call.isSignedIn() ? call.caller().spaces() : List.<Space>of())
                .stream()
                        .filter(space -> Long.toString(space.id()).equals(id)
                                && space.id() != call.space().id())
                        .map(Space::name)
                        .findFirst()
                        .orElse(null);
    }
}
