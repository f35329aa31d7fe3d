package dev.cairn.cli.ingest;

import dev.cairn.core.text.Sentences;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** An architecture decision record (ADR) from a repository, parsed from a common template such as Nygard's or MADR. */
record DecisionRecord(String path, String title, String status, String decision) {
    /** Matches a text file in a folder for decisions, or a file anywhere with a name such as adr-12. */
    private static final Pattern PATH = Pattern.compile(
            "(?i)(?:(?:.*/)?(?:adrs?|decisions?|(?:architecture[-_])?decision[-_]records?|architecture[-_]decisions|决策)/(?:.*/)?[^/]*|(?:.*/)?adr[-_]?\\d[^/]*)\\.(?:md|markdown|adoc|rst|txt)");

    private static final Pattern NO_RECORD =
            Pattern.compile("(?i)(?:.*/)?(?:readme|index|(?:[^/]*[-_])?template)\\.\\w+");
    private static final Pattern HEADING = Pattern.compile("(?m)^(?:[#=]{1,6}\\h+(\\S.*)|(\\w.*)\\n[=~-]{3,}\\h*)$");
    private static final Pattern FRONT_MATTER = Pattern.compile("(?s)\\A---\\n.*?\\n---\\n");
    private static final Pattern STATUS_FIELD =
            Pattern.compile("(?im)^[\\h*:|_-]*(?:status|状态)[*_\\h]*[:：|][*_\\h\"']*([^\\s*_][^|\"\\n]*)");
    private static final Pattern STATUS = Pattern.compile("(?i)status|状态");
    private static final Pattern DECISION = Pattern.compile("(?i)(?:the )?decision(?: outcome)?|决策|决定");
    private static final int DECISION_CHARS = 1_200;
    private static final int LABEL_CHARS = 200;

    static boolean isAt(String path) {
        return PATH.matcher(path).matches() && !NO_RECORD.matcher(path).matches();
    }

    /** Parses a record. If it has no section for the decision, its whole text is used. */
    static DecisionRecord parse(String path, String written) {
        String text = written.replace("\r\n", "\n").replace('\r', '\n').replace('\u00A0', ' ');
        String body = FRONT_MATTER.matcher(text).replaceFirst("");
        Matcher field = STATUS_FIELD.matcher(text);
        String status = section(body, STATUS).orElseGet(() -> field.find() ? field.group(1) : "not stated");
        return new DecisionRecord(
                path,
                oneLine(
                        HEADING.matcher(body)
                                .results()
                                .findFirst()
                                .map(DecisionRecord::name)
                                .orElse(path),
                        LABEL_CHARS),
                oneLine(status, LABEL_CHARS),
                oneLine(section(body, DECISION).orElse(body), DECISION_CHARS));
    }

    /** Returns the memory's text. The status comes first, so that no excerpt shows a rejected decision as accepted. */
    String content() {
        return "Decision record, status: " + status + ". " + title + " (" + path + "). " + decision;
    }

    private static Optional<String> section(String body, Pattern name) {
        List<MatchResult> headings = HEADING.matcher(body).results().toList();
        return IntStream.range(0, headings.size())
                .filter(at -> name.matcher(name(headings.get(at)).replaceAll("^[\\d. ]+|[:：]$", ""))
                        .matches())
                .mapToObj(at -> body.substring(
                        headings.get(at).end(),
                        at + 1 < headings.size() ? headings.get(at + 1).start() : body.length()))
                .filter(section -> !section.isBlank())
                .findFirst();
    }

    private static String name(MatchResult heading) {
        return Objects.requireNonNullElse(heading.group(1), heading.group(2)).strip();
    }

    private static String oneLine(String text, int chars) {
        return Sentences.shorten(text.strip().replaceAll("\\s+", " "), chars);
    }
}
