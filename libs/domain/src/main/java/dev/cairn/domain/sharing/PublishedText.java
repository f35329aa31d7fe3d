package dev.cairn.domain.sharing;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.redact.Redactor;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text of a publication. {@code title} is null if the author gave none. */
public record PublishedText(@Nullable String title, String summary) {
    static final int TITLE_CHARS = 200;
    private static final int SUMMARY_CHARS = 4000;

    private static final Pattern ADDRESS = Pattern.compile("(?i)[a-z0-9]://\\S|\\bwww\\.\\w|\\bgit@[\\w.-]+:");

    /** Matches a file path on someone's machine. A route such as /api/users does not match. */
    private static final Pattern LOCAL_PATH = Pattern.compile("(?<![A-Za-z0-9_./])(?:~/|[A-Za-z]:[\\\\/]|\\\\\\\\\\w"
            + "|/(?:home|Users|root|var|etc|opt|srv|mnt|tmp|usr|private|Volumes)/)\\S");

    /**
     * Validates an author's text. A secret is refused and not redacted, so that the author sees exactly what is
     * published.
     */
    public static PublishedText of(String title, String summary, Redactor redactor) {
        return new PublishedText(
                title.isBlank()
                        ? null
                        : checked("title", title, TITLE_CHARS, redactor).replaceAll("[\\s\\v]+", " "),
                checked("summary", summary, SUMMARY_CHARS, redactor));
    }

    static PublishedText untitled(String summary) {
        return new PublishedText(null, summary);
    }

    /** Drops a title that only repeats how the summary begins. */
    public PublishedText withoutRepeat() {
        return title != null
                        && summary.replaceAll("\\s+", " ")
                                .startsWith(title.replaceFirst("…$", "").strip())
                ? untitled(summary)
                : this;
    }

    /** Refuses URLs and paths, which would tell readers outside the author's teams where the author works. */
    public PublishedText requireNoUrlOrPath() {
        String content = PublicationFormat.write(this);
        if (ADDRESS.matcher(content).find()) {
            throw refused("A public text may hold no URL");
        }
        if (LOCAL_PATH.matcher(content).find()) {
            throw refused("A public text may hold no path of a machine");
        }
        return this;
    }

    private static String checked(String field, String text, int maxChars, Redactor redactor) {
        if (text.codePointCount(0, text.length()) > maxChars) {
            throw refused(field + " may have at most " + maxChars + " characters");
        }
        var redacted = redactor.redact(text);
        if (redacted.count() > 0) {
            throw refused(field + " holds a secret or an email address");
        }
        if (redacted.text().isBlank()) {
            throw refused(field + " must not be blank");
        }
        return redacted.text().strip();
    }

    private static CairnException refused(String reason) {
        return CairnException.invalid("content_rejected", reason + ". Nothing was published; reword it.");
    }
}
