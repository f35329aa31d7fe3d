package dev.cairn.formats.transcript;

import dev.cairn.core.archive.Role;
import java.io.BufferedReader;
import java.io.IOException;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses text or Markdown in which each turn starts with {@code User:}, {@code **User:**}, {@code ## User} or similar.
 */
final class ProseParser {
    private static final String TIME_BEFORE = "(?:\\[(?<before>[^\\]]{1,40})\\]\\h*+)?";
    private static final String NAME = "(?<name>\\p{L}{1,12})(?: said)?(?:\\h*+[(\\[](?<after>[^)\\]]{1,40})[)\\]])?";
    private static final String BOLD = "(?:\\*\\*|__)";

    private static final Pattern INLINE = Pattern.compile(
            "\\h{0,3}(?:[-*>] )?" + TIME_BEFORE + BOLD + "?" + NAME + BOLD + "?\\h?[:：]" + BOLD + "?\\h*+");
    private static final Pattern HEADING = Pattern.compile("(?:#{1,6}\\h++" + BOLD + "?|" + BOLD + ")(?:\\p{So}\\h*+)?"
            + TIME_BEFORE + NAME + BOLD + "?[:：]?" + BOLD + "?\\h*+$");
    private static final Pattern FENCE = Pattern.compile("\\h{0,3}(`{3,}+|~{3,}+)(?!.*`)");
    private static final Pattern RULE_AT_END = Pattern.compile("\\n\\n(?:-{3,80}|\\*{3,80})$");

    /** The first speaker's label must come within this many lines. Otherwise the text is a document and not a chat. */
    private static final int OPENING_LINES = 20;

    private final TurnCollector collector;
    private final StringBuilder text = new StringBuilder();
    private @Nullable Pattern style;
    private @Nullable Role role;
    private @Nullable Instant at;
    private @Nullable String fence;
    private int openingLines;
    private boolean markdown;

    ProseParser(TurnCollector collector) {
        this.collector = collector;
    }

    void read(BufferedReader lines) throws IOException {
        for (String written = lines.readLine(); written != null; written = lines.readLine()) {
            String line = TurnText.withoutColours(written);
            Matcher label = isCode(line) ? null : label(line);
            if (label == null) {
                openingLines += style == null && !line.isBlank() ? 1 : 0;
                markdown |= style == null && line.startsWith("# ");
                text.append(line).append('\n');
            } else {
                begin(label);
                text.append(line, label.end(), line.length()).append('\n');
            }
        }
        if (style == null) {
            role = Role.USER;
        }
        endTurn();
    }

    /** Whether any line names a speaker. If none does, the whole text is one user turn. */
    boolean hasSpeakers() {
        return style != null;
    }

    boolean isMarkdown() {
        return markdown;
    }

    private boolean isCode(String line) {
        Matcher marker = FENCE.matcher(line);
        if (!marker.lookingAt()) {
            return fence != null;
        }
        if (fence == null) {
            fence = marker.group(1);
        } else if (marker.group(1).startsWith(fence)
                && line.substring(marker.end()).isBlank()) {
            fence = null;
        }
        return true;
    }

    /**
     * Matches a speaker's label. Only labels in the first label's style count, so that the line "User: root" does not
     * start a turn in a chat that uses headings.
     */
    private @Nullable Matcher label(String line) {
        if (style != null) {
            return match(style, line);
        }
        if (openingLines > OPENING_LINES) {
            return null;
        }
        Matcher heading = line.contains(":") && !line.startsWith("#") ? null : match(HEADING, line);
        return heading != null ? heading : match(INLINE, line);
    }

    private @Nullable Matcher match(Pattern pattern, String line) {
        Matcher label = pattern.matcher(line);
        if (!label.lookingAt()) {
            return null;
        }
        String name = label.group("name");
        // "Model: …" and "System: …" are often fields of a bug report. So "Model" counts as a speaker only in a
        // heading, and "System" only as the first speaker, at the top of the text.
        boolean speaks = RoleNames.isSystem(name) ? style == null && openingLines <= 1 : RoleNames.role(name) != null;
        return speaks && (pattern.equals(HEADING) || !name.equalsIgnoreCase("model")) ? label : null;
    }

    private void begin(Matcher label) throws IOException {
        if (style == null && text.toString().lines().anyMatch(line -> !line.isBlank() && !line.startsWith("#"))) {
            collector.warn("The text before the first speaker was left out.");
        }
        endTurn();
        style = label.pattern();
        markdown |= style.equals(HEADING) || label.group().contains("**");
        role = RoleNames.role(label.group("name"));
        String time = label.group("before") != null ? label.group("before") : label.group("after");
        at = time == null ? null : LogTimes.of(time);
        if (time != null && at == null && time.matches(".*\\d[/.-]\\d+[/.-]\\d.*")) {
            throw new IOException("the time '" + time + "' is not ISO 8601. Write it like 2026-03-01T09:30:00Z.");
        }
    }

    private void endTurn() {
        if (role != null) {
            collector.addPlainTurn(new LogTurn(
                    null,
                    role,
                    null,
                    at,
                    RULE_AT_END.matcher(text.toString().strip()).replaceFirst("")));
        }
        text.setLength(0);
    }
}
