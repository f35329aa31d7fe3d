package dev.cairn.domain.context;

import dev.cairn.search.analysis.Analyser;
import dev.cairn.search.analysis.TermCounts;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The command that an agent is about to run, or the files that it is about to edit. Its methods check whether a text
 * refers to that command or those files.
 *
 * @param commands the words of each command in the command line, which may chain several
 */
record ToolCallTarget(List<List<String>> commands, List<String> paths) {
    private static final Pattern BETWEEN_COMMANDS = Pattern.compile("[;|&\\n↵()]+");

    /** Matches the data in a command line: a here-document, a quoted sentence or a variable's value. */
    private static final Pattern DATA = Pattern.compile(
            "(?s)<<.*|\"[^\"\\s]*+\\s[^\"]*+\"|'[^'\\s]*+\\s[^']*+'|(?<![\\w.-])[A-Z_]++=\\S*|\\d?>&?\\S*");

    /** Matches a word of a shell command, even if it is embedded in text of another script, such as Chinese. */
    private static final Pattern WORD = Pattern.compile("[\\w@.:/+*-]*[\\w/*]");

    /** Matches a name that cannot be an ordinary word, such as db:reset, reset_db.sh, full-refresh or OrderService. */
    private static final Pattern NAME = Pattern.compile("(?=.{6})\\W*\\w*(?:[a-zA-Z]\\d*[_:.-][a-zA-Z]|[a-z][A-Z]).*");

    /** These words only launch the real command, so they are skipped. */
    private static final Set<String> PREFIXES = Set.of("sudo", "env", "time", "exec", "sh", "bash");

    private static final Set<String> HARMLESS =
            Set.of("cd", "ls", "cat", "head", "tail", "grep", "rg", "wc", "echo", "pwd");

    static ToolCallTarget of(String line, List<String> paths) {
        return new ToolCallTarget(
                BETWEEN_COMMANDS
                        .splitAsStream(DATA.matcher(line).replaceAll(" "))
                        .map(command -> WORD.matcher(command)
                                .results()
                                .map(word -> plain(word.group()))
                                .dropWhile(PREFIXES::contains)
                                .toList())
                        .filter(words -> !words.isEmpty() && !HARMLESS.contains(words.get(0)))
                        .toList(),
                paths);
    }

    /** Returns the words and paths to search the index for. */
    String text() {
        return Stream.concat(commands.stream().flatMap(List::stream), paths.stream())
                .collect(Collectors.joining(" "));
    }

    /**
     * Whether the text names the command or one of the files. With {@code byProgram}, the program's name alone is
     * enough, so "never use pip" names any pip command.
     */
    boolean isNamedIn(String text, boolean byProgram) {
        List<MatchResult> said = WORD.matcher(text).results().toList();
        for (int at = 0; at < said.size(); at++) {
            String word = plain(said.get(at).group());
            if (paths.stream().anyMatch(path -> namesFile(word, path))) {
                return true;
            }
            for (List<String> command : commands) {
                if (command.stream().anyMatch(own -> namesArgument(word, own))
                        || namesScript(said.get(at).group(), command.get(0))
                        || namesCommand(text, said.subList(at, said.size()), command, byProgram)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether the text shares a word with the command, as "never run this reset" does with {@code make reset}. */
    boolean isHintedAtIn(String text) {
        Set<String> own = new HashSet<>(TermCounts.distinct(text()));
        own.remove("run");
        return TermCounts.distinct(text).stream().anyMatch(own::contains);
    }

    /** Returns the share of this command's words that the other command also has. */
    double shareIn(ToolCallTarget other) {
        Set<String> theirs = other.commands.stream().flatMap(List::stream).collect(Collectors.toSet());
        return commands.stream()
                .flatMap(List::stream)
                .mapToInt(word -> theirs.contains(word) ? 1 : 0)
                .average()
                .orElse(0);
    }

    /**
     * Whether the word is the end of the path, a folder in the path, or the class or table that the file is named
     * after.
     */
    private static boolean namesFile(String word, String path) {
        String whole = "/" + path;
        String file = whole.substring(whole.lastIndexOf('/') + 1);
        String folder = word.replaceFirst("/\\**$", "");
        return (word.contains(".") && whole.endsWith("/" + word))
                || (word.contains("/") && (whole + "/").contains("/" + folder + "/"))
                || (word.equals(file) && !file.equals(file.toLowerCase(Locale.ROOT)))
                || (NAME.matcher(word).matches() && file.startsWith(word + "."));
    }

    /**
     * Whether a word of the text names {@code own}, an argument of the command. If they are paths, one may be just the
     * end of the other. Only a distinctive name counts (see {@link #NAME}).
     */
    private static boolean namesArgument(String word, String own) {
        String said = "/" + word.replaceFirst("^-+", "");
        String given = "/" + own.replaceFirst("^-+", "");
        boolean fileIsName =
                NAME.matcher(said.substring(said.lastIndexOf('/') + 1)).matches();
        return (given.endsWith(said)
                        && (fileIsName || NAME.matcher(said.substring(1)).matches()))
                || (said.endsWith(given) && fileIsName);
    }

    /**
     * Whether the word is a path to the program. A path counts even if the program's name is an ordinary word, as in
     * bin/reset or ./deploy.
     */
    private static boolean namesScript(String word, String program) {
        return word.contains("/") && ("/" + program).endsWith("/" + plain(word));
    }

    /** Whether the text names this command and not a variant: "git push --force" does not name a plain "git push". */
    private static boolean namesCommand(String text, List<MatchResult> said, List<String> command, boolean byProgram) {
        if (!plain(said.get(0).group()).equals(command.get(0))) {
            return false;
        }
        int run = 1;
        while (isNext(text, said, run) && command.contains(plain(said.get(run).group()))) {
            run++;
        }
        boolean quoted = text.startsWith("`", said.get(0).start() - 1);
        if (!isNext(text, said, run)) {
            return run > 1 || quoted || byProgram;
        }
        String next = said.get(run).group();
        boolean prose = !quoted && next.chars().allMatch(Character::isLetter);
        boolean whole = run >= command.size() || !command.get(run).chars().allMatch(Character::isLetter);
        return prose && run > 1 && (whole || Analyser.isStopWord(next));
    }

    private static boolean isNext(String text, List<MatchResult> said, int at) {
        return at < said.size()
                && text.substring(said.get(at - 1).end(), said.get(at).start()).equals(" ");
    }

    private static String plain(String word) {
        return word.startsWith("./") ? word.substring(2) : word;
    }
}
