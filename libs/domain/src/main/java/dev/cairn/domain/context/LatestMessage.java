package dev.cairn.domain.context;

import dev.cairn.core.redact.Redactor;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.RecalledBlockRemover;
import dev.cairn.core.text.Sentences;
import dev.cairn.core.text.Times;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.requests.SearchFieldValidator;
import dev.cairn.search.Hit;
import dev.cairn.search.ReminderQuery;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The latest message of a conversation, with the turns before it.
 *
 * @param message the message without secrets and without the blocks of text that Cairn's hooks added to it; the
 *     {@code recent} turns are cleaned in the same way
 * @param alreadySaid the recent turns and the message as they were sent, including Cairn's blocks
 */
record LatestMessage(
        @Nullable Scope scope,
        String message,
        List<String> recent,
        String alreadySaid,
        ZonedDateTime today,
        @Nullable String sessionId) {
    private static final int RECENT_TURNS = 50;

    /** Only this much of each end of a long message is kept, so that a hook is never refused for a large paste. */
    private static final int CHARS_AT_EACH_END = 4000;

    static LatestMessage of(SurfaceRequest request, ZoneId zone, Redactor redactor) {
        List<String> sent = request.recentTurns() == null
                ? List.of()
                : request.recentTurns().stream().filter(Objects::nonNull).toList();
        List<String> latest = sent.subList(Math.max(0, sent.size() - RECENT_TURNS), sent.size());
        return new LatestMessage(
                SearchFieldValidator.scope(request.scope(), Scope.GLOBAL),
                clean(request.message(), redactor),
                latest.stream().map(turn -> clean(turn, redactor)).toList(),
                String.join("\n", latest) + "\n" + request.message(),
                Objects.requireNonNullElseGet(Times.parse("date", request.date(), zone), Times::now)
                        .atZone(zone),
                FieldChecks.name("session_id", request.sessionId()));
    }

    /**
     * Whether the memory is still unexpired on the date that the caller gave as today. Search checks expiry only
     * against the server's clock, which may be earlier.
     */
    boolean isCurrent(Hit.OfMemory memory) {
        return memory.expiresAt() == null || memory.expiresAt().isAfter(today.toInstant());
    }

    ReminderQuery query() {
        return new ReminderQuery(scope, message, recent.isEmpty() ? "" : recent.get(recent.size() - 1));
    }

    private static String clean(String sent, Redactor redactor) {
        return ends(redactor.redact(RecalledBlockRemover.strip(sent)).text().strip(), CHARS_AT_EACH_END);
    }

    /** Cuts the middle out of a long text, keeping this many characters at each end. */
    static String ends(String text, int chars) {
        if (text.length() <= 2 * chars) {
            return text;
        }
        int tail = Sentences.head(text, text.length() - chars).length();
        return Sentences.head(text, chars) + "\n" + text.substring(tail);
    }
}
