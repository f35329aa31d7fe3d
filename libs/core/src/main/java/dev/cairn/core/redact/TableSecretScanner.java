package dev.cairn.core.redact;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds secrets in tables by their column or row headings. It reads Markdown, CSV, database output, SQL and HTML. */
final class TableSecretScanner {
    private static final int LONGEST_ROW = 4000;
    private static final int MOST_COLUMNS = 32;
    private static final int HEADING_WORDS = 3;
    private static final int PASSPHRASE_WORDS = 8;

    private static final Pattern LINE = Pattern.compile("[^\\r\\n]++");

    /** Matches a line, or an escaped line break, in text that has its line breaks escaped as in a JSON string. */
    private static final Pattern ESCAPED_LINE = Pattern.compile("\\\\n|(?:[^\\\\]|\\\\[^n])++");

    private static final Pattern SEPARATOR_LINE = Pattern.compile("[-+=:| \\t\\u2500-\\u257F]++");
    private static final Pattern COLUMN_LIST = Pattern.compile("\\(([^()]{1,1000}+)\\)\\s{0,40}+(?i:values)");
    private static final Pattern TUPLE =
            Pattern.compile("[\\s,]{0,80}+\\(((?:'[^']{0,1000}+'|[^()']|\\(\\)){1,1000}+)\\)");
    private static final Pattern HTML_CELL = Pattern.compile("<t[dh][^<>]{0,200}+>(?:<\\w{1,6}>)?([^<]*+)|</tr>");

    private static final Pattern CODE = Pattern.compile("[={}]|\\w\\(|^r?['\"]");
    private static final Pattern PARAMETER_OR_CALL = Pattern.compile("\\?++|:\\w++|\\d{1,3}|\\w++\\(.*");

    /** Matches words that belong to a note about a password, such as "see" or "min", and not to a passphrase. */
    private static final Pattern NOTE_WORD = Pattern.compile(
            "(?iu)see|ask|for|of|in|at|by|to|via|per|no|not|set|every|must|min|max|\\d{1,3}|\\p{L}{3,}ed|siehe|für|im|wie|voir|pour|dans|ver|en|см\\.?|в|у|для");

    /** The column delimiters, in the order in which they are tried. The space means two or more spaces. */
    private static final String DELIMITERS = "|│\t;, ";

    private record Cell(String text, int start) {}

    private final String text;
    private final List<SecretMatch> found = new ArrayList<>();

    /** The kind of secret in each column of the table that is being read. */
    private List<@Nullable String> columns = List.of();

    private TableSecretScanner(String text) {
        this.text = text;
    }

    /** Returns the secrets in order of position. They do not overlap. */
    static List<SecretMatch> scan(String text) {
        TableSecretScanner tables = new TableSecretScanner(text);
        tables.readLines();
        tables.readInserts();
        if (text.contains("</tr>")) {
            tables.readHtml();
        }
        tables.found.sort(Comparator.comparingInt(SecretMatch::start));
        List<SecretMatch> apart = new ArrayList<>();
        for (SecretMatch secret : tables.found) {
            if (apart.isEmpty() || apart.get(apart.size() - 1).end() <= secret.start()) {
                apart.add(secret);
            }
        }
        return apart;
    }

    private void readLines() {
        boolean escaped = text.indexOf('\n') < 0;
        Matcher line = (escaped ? ESCAPED_LINE : LINE).matcher(text);
        char delimiter = 0;
        while (line.find()) {
            int start = line.start();
            String row = text.substring(start, line.end());
            // A blank line ends a table.
            if (text.startsWith("\n\n", start - 2)
                    || text.startsWith("\n\r\n", start - 3)
                    || text.startsWith("\\n\\n", start - 4)) {
                columns = List.of();
            }
            if (row.length() > LONGEST_ROW
                    || row.equals("\\n")
                    || SEPARATOR_LINE.matcher(row).matches()) {
                continue;
            }
            List<Cell> cells = columns.isEmpty() ? List.of() : split(start, line.end(), delimiter);
            if (delimiter == '|' && cells.size() > 2 && columns.size() <= MOST_COLUMNS && row.startsWith("|")) {
                // Markdown lets a row have more or fewer cells than its heading.
                cells.addAll(Collections.nCopies(Math.max(0, columns.size() - cells.size()), new Cell("", start)));
                cells = cells.subList(0, columns.size());
            }
            if (cells.size() != columns.size() || cells.size() < 2) {
                columns = List.of();
                for (int i = 0; i < DELIMITERS.length() && (i == 0 || cells.size() < 2); i++) {
                    delimiter = DELIMITERS.charAt(i);
                    cells = split(start, line.end(), delimiter);
                }
            }
            if (row.endsWith(",") && row.contains(" ") && columns.isEmpty()) {
                continue;
            }
            // Prose and code also have commas and runs of spaces, so a plain word is a secret only in an obvious table.
            boolean evident = ";,".indexOf(delimiter) >= 0 ? !row.contains(delimiter + " ") : delimiter != ' ';
            readRow(cells, evident, evident && "|│\t".indexOf(delimiter) >= 0);
        }
    }

    private void readInserts() {
        Matcher names = COLUMN_LIST.matcher(text);
        Matcher tuple = TUPLE.matcher(text);
        while (names.find()) {
            columns = List.of();
            readRow(split(names.start(1), names.end(1), ','), true, false);
            for (int at = names.end(); tuple.region(at, text.length()).lookingAt(); at = tuple.end()) {
                List<Cell> cells = split(tuple.start(1), tuple.end(1), ',');
                if (cells.size() == columns.size()) {
                    readRow(cells, true, false);
                }
            }
        }
    }

    private void readHtml() {
        columns = List.of();
        List<Cell> cells = new ArrayList<>();
        for (Matcher cell = HTML_CELL.matcher(text); cell.find(); ) {
            if (cell.start(1) >= 0) {
                cells.add(cell(cell.start(1), cell.end(1)));
            } else {
                readRow(cells, true, true);
                cells.clear();
            }
        }
    }

    /**
     * Checks one row for secrets. A row with a different number of cells starts a new table, and provides its headings.
     * With {@code plainWords}, even a plain word can be a password. With {@code rowHeadings}, a cell can be the heading
     * of the cell to its right.
     */
    private void readRow(List<Cell> cells, boolean plainWords, boolean rowHeadings) {
        boolean first = cells.size() != columns.size();
        List<@Nullable String> kinds = new ArrayList<>();
        for (int i = 0; i < cells.size(); i++) {
            boolean heads = first ? cells.size() > 1 : rowHeadings && i + 1 < cells.size();
            String kind = heads ? heading(cells.get(i)) : null;
            if (!first) {
                addIfSecret(columns.get(i), cells.get(i), plainWords);
            }
            boolean beside = (rowHeadings || (plainWords && cells.size() == 2))
                    && i + 1 < cells.size()
                    && (first || columns.get(i) == null)
                    && addIfSecret(kind, cells.get(i + 1), !first && cells.size() == 2);
            kinds.add(beside ? null : kind);
        }
        if (first) {
            boolean headings = cells.size() > 1
                    && kinds.stream().anyMatch(Objects::nonNull)
                    && cells.stream()
                            .noneMatch(cell -> CODE.matcher(cell.text()).find());
            columns = headings ? kinds : Collections.nCopies(cells.size(), null);
        }
    }

    private static @Nullable String heading(Cell cell) {
        return cell.text().chars().filter(c -> c == ' ').count() < HEADING_WORDS
                ? SecretLabels.kindOf(cell.text())
                : null;
    }

    /** Records the cell if it holds a secret of this kind. Returns true if it does, or if it is already redacted. */
    private boolean addIfSecret(@Nullable String kind, Cell cell, boolean plainWords) {
        String value = cell.text();
        if (kind == null || value.length() > LONGEST_ROW) {
            return false;
        }
        boolean quoted = cell.start() > 0 && "\"'`".indexOf(text.charAt(cell.start() - 1)) >= 0;
        boolean secret;
        if (!kind.equals("password")) {
            secret = SecretValues.isCredential(value) && SecretValues.mixesLettersAndDigits(value);
        } else if (!quoted && value.contains(" ")) {
            secret = isPassphrase(value, plainWords);
        } else {
            secret = !PARAMETER_OR_CALL.matcher(value).matches()
                    && !SecretLabels.isRemark(value)
                    && (plainWords
                            ? SecretValues.isUnexpectedWord(value)
                                    && (quoted
                                            || !SecretValues.isIdentifier(value)
                                            || Character.isUpperCase(value.charAt(0)))
                            : SecretValues.mixesLettersAndDigits(value));
        }
        if (secret) {
            found.add(new SecretMatch(cell.start(), cell.start() + value.length(), kind));
        }
        return secret || value.startsWith(Placeholder.OPENING);
    }

    /**
     * Whether a cell of several words is a passphrase. It must have few words and no placeholder. Then either one word
     * must clearly be a password, or {@code plainWords} must be set and fewer than a third of the words be typical of a
     * note such as "see the vault".
     */
    private static boolean isPassphrase(String value, boolean plainWords) {
        List<String> words = List.of(value.split("[ (),]++"));
        return words.size() <= PASSPHRASE_WORDS
                && !value.contains(Placeholder.OPENING)
                && !SecretValues.isVariableOrMask(value)
                && (words.stream().anyMatch(SecretValues::isClearlyPassword)
                        || (plainWords
                                && 3
                                                * words.stream()
                                                        .filter(TableSecretScanner::belongsToANote)
                                                        .count()
                                        < words.size()));
    }

    private static boolean belongsToANote(String word) {
        return NOTE_WORD.matcher(word).matches()
                || SecretLabels.isRemark(word)
                || SecretValues.isHarmless(word)
                || SecretValues.isReference(word);
    }

    /** Splits a row into cells. A delimiter that is escaped, or inside a quoted cell, does not split. */
    private List<Cell> split(int from, int to, char delimiter) {
        List<Cell> cells = new ArrayList<>();
        int start = from;
        boolean blank = true;
        char quote = 0;
        for (int i = from; i < to; i++) {
            char c = text.charAt(i);
            if (quote != 0) {
                quote = c == quote ? 0 : quote;
            } else if (c == delimiter
                    && (c == ' ' ? !blank && text.startsWith("  ", i) : i == from || text.charAt(i - 1) != '\\')) {
                cells.add(cell(start, i));
                start = i + 1;
                blank = true;
            } else if (c != ' ') {
                quote = blank && "\"'`".indexOf(c) >= 0 ? c : 0;
                blank = false;
            }
        }
        if (delimiter != ' ' || !blank) {
            cells.add(cell(start, to));
        }
        return cells;
    }

    /** Returns a cell without the spaces, quotes and emphasis marks around it. */
    private Cell cell(int from, int to) {
        int start = from;
        int end = to;
        while (start < end && Character.isWhitespace(text.charAt(start))) {
            start++;
        }
        while (start < end && Character.isWhitespace(text.charAt(end - 1))) {
            end--;
        }
        while (end - start > 2
                && text.charAt(start) == text.charAt(end - 1)
                && "\"'`*".indexOf(text.charAt(start)) >= 0) {
            start++;
            end--;
        }
        return new Cell(text.substring(start, end), start);
    }
}
