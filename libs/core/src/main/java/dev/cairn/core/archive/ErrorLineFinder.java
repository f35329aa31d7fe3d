package dev.cairn.core.archive;

import dev.cairn.core.text.Sentences;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the lines of a program's output that say what went wrong. */
public final class ErrorLineFinder {
    /**
     * Matches the ways in which compilers, test runners and runtimes mark a failure. The first letter is checked first,
     * for speed.
     */
    private static final Pattern MARK = Pattern.compile(
            "(?=[EFefp✗✘×错失异])(?:(?<!\\b0 )(?:\\b(?:ERR(?:OR)?|FAIL(?:ED|URE)?|FATAL|[Ff]ailed|[Ff]atal|panic(?:ked)?)\\b"
                    + "|(?:[Ee]rror|Exception)(?=[:\\[( ]|$))|[✗✘×]\\s|错误|失败|异常)");

    /** Matches a stack frame, or the exit code that an agent's host adds to the output. */
    private static final Pattern FRAME =
            Pattern.compile("(?i)\\s+at \\S.*[\\d)]|\\s*File \".*|\\W*(?:exit code|process group \\w+)\\W*\\d+");

    private static final Pattern NUMBER = Pattern.compile("(?<![\\w.:/-])\\d+(?![\\w.:/-])");
    private static final Pattern WORD = Pattern.compile("\\p{L}{2,}");

    /** Only the first lines are kept. They give the cause, and the rest is mostly a build tool's general advice. */
    private static final int MOST_LINES = 4;

    /** Error lines with at most this many words, such as "make: *** [test] Error 1", name no cause. */
    private static final int VERDICT_WORDS = 6;

    private static final int LINE_CHARS = 300;
    private static final int END_CHARS = 4_000;

    private ErrorLineFinder() {}

    public static boolean namesFailure(String line) {
        return MARK.matcher(line).find();
    }

    /**
     * Whether any line of the output reports a failure. The middle of a long output is skipped, because build tools
     * report failures at the start or the end.
     */
    public static boolean anyIn(String output) {
        int length = output.length();
        return (length <= 2 * END_CHARS
                        ? output
                        : output.substring(0, END_CHARS) + output.substring(length - END_CHARS))
                .lines()
                .anyMatch(ErrorLineFinder::namesFailure);
    }

    /**
     * Returns the first lines that report a failure, each with the line after it. If {@code failed} says that the
     * program failed, and those lines are too short to give a cause, the two lines before them are added. If it failed
     * and no line reports a failure, the last two lines of the output are returned.
     */
    public static List<String> of(String output, boolean failed) {
        List<String> lines = output.lines()
                .map(line -> Sentences.head(line, LINE_CHARS))
                .filter(line ->
                        WORD.matcher(line).find() && !FRAME.matcher(line).matches() && !isTally(line))
                .distinct()
                .toList();
        List<String> marked = IntStream.range(0, lines.size())
                .filter(at -> namesFailure(lines.get(at)) || (at > 0 && namesFailure(lines.get(at - 1))))
                .limit(MOST_LINES)
                .mapToObj(lines::get)
                .toList();
        if (!failed || WORD.matcher(String.join(" ", marked)).results().count() > VERDICT_WORDS) {
            return marked;
        }
        int verdict = marked.isEmpty() ? lines.size() : lines.indexOf(marked.get(0));
        return Stream.concat(lines.subList(Math.max(0, verdict - 2), verdict).stream(), marked.stream())
                .toList();
    }

    /** Whether the line is a count such as "5 passed, 1 failed", which ends every failing run whatever its cause. */
    private static boolean isTally(String line) {
        long numbers = NUMBER.matcher(line).results().count();
        return numbers >= 2 && 2 * numbers >= WORD.matcher(line).results().count();
    }
}
