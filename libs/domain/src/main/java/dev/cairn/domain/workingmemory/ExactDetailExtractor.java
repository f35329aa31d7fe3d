package dev.cairn.domain.workingmemory;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds exact details that a summary would lose: identifiers from code, paths and numbers. */
public final class ExactDetailExtractor {
    private static final Pattern TOKEN = Pattern.compile("`[^`\\n]{2,80}+`|[\\w~/.$-][\\w~/\\\\.:@#=?&%+-]*+");
    private static final Pattern TRAILING = Pattern.compile("[.:?=-]{1,8}$");
    private static final Pattern EXACT = Pattern.compile(String.join(
            "|",
            "^`",
            "\\d\\d\\d|\\d\\.\\d|[A-Za-z]-?\\d|\\d[A-Za-z]", // ports, versions, hashes, tickets, sizes
            "[A-Za-z]_[A-Za-z]|[a-z]{2}[A-Z][a-z]|^--[a-z]|\\w=\\w|[a-z]-[a-z]{2,20}+-[a-z]", // names from code
            "\\w\\w\\.[a-z]{2}|\\w\\.[ch]$|^[~.]{0,2}/\\w|/[\\w.-]{1,80}+/|:\\\\")); // files, hosts and paths
    private static final Pattern PATH = Pattern.compile("\\w/\\w|\\w\\\\\\w|\\w\\.[a-z]{1,5}`?$");
    private static final Pattern QUANTITY = Pattern.compile(
            "(?i)\\b\\d{1,2} ?(?:seconds?|minutes?|hours?|days?|ms|[kmg]b|retries|replicas|threads|workers|%)"
                    + "|\\d{1,2} ?(?:秒|分钟|小时|天|次)|(?<=(?:port|端口|version|版本)\\D{0,4})\\d{1,2}(?![\\d.]?\\d)");

    private ExactDetailExtractor() {}

    /** Returns the distinct details in the text, exactly as they were written. */
    public static Set<String> in(String text) {
        Set<String> found = new LinkedHashSet<>();
        tokens(text).stream()
                .filter(token -> EXACT.matcher(token).find())
                .forEach(token -> found.add(token.replace("`", "")));
        QUANTITY.matcher(text).results().map(MatchResult::group).forEach(found::add);
        return found;
    }

    static boolean namesFile(String text) {
        return tokens(text).stream()
                .anyMatch(token ->
                        PATH.matcher(token).find() && EXACT.matcher(token).find());
    }

    private static List<String> tokens(String text) {
        return TOKEN.matcher(text)
                .results()
                .map(token -> TRAILING.matcher(token.group()).replaceFirst(""))
                .toList();
    }
}
