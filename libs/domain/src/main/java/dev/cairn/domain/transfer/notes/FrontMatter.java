package dev.cairn.domain.transfer.notes;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The front matter of a Markdown file, including both "---" lines. It is read line by line, without a YAML parser,
 * because the Cursor editor writes front matter that is not valid YAML.
 */
record FrontMatter(List<String> lines) {
    private static final Pattern FIELD = Pattern.compile("[\\w-]++:.*");

    static FrontMatter of(List<String> file) {
        boolean opens = !file.isEmpty()
                && file.get(0).equals("---")
                && file.stream()
                        .skip(1)
                        .filter(line -> !line.isEmpty())
                        .limit(1)
                        .anyMatch(FIELD.asMatchPredicate());
        int end = opens ? file.subList(1, file.size()).indexOf("---") : -1;
        return new FrontMatter(end < 0 ? List.of() : List.copyOf(file.subList(0, end + 2)));
    }

    /**
     * Returns the patterns of the files that this file's instructions apply to, as Cursor, Claude Code or Copilot
     * declare them. Returns empty if the instructions apply everywhere.
     */
    Optional<String> files() {
        return value("alwaysApply").filter("true"::equals).isPresent()
                ? Optional.empty()
                : value("globs").or(() -> value("paths")).or(() -> value("applyTo"));
    }

    Optional<String> value(String field) {
        return Optional.of(lines.stream()
                        .dropWhile(line -> !line.startsWith(field + ":"))
                        .takeWhile(
                                line -> line.startsWith(field + ":") || line.startsWith(" ") || line.startsWith("- "))
                        .map(line -> line.replaceFirst("^(?:" + field + ":|\\s*+-)", "")
                                .replaceAll("^[\\s\\[>|]++|]$|\"", ""))
                        .filter(part -> !part.isBlank())
                        .collect(Collectors.joining(", ")))
                .filter(value -> !value.isEmpty());
    }
}
