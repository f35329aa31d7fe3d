package dev.cairn.search.analysis;

import dev.cairn.core.archive.Role;
import dev.cairn.core.text.Sentences;
import dev.cairn.core.text.TextRange;
import dev.cairn.models.statements.StatementScorer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the sentences of a turn that are its speaker's own, leaving out whatever was quoted or pasted into it. */
public final class OwnWords {
    /** What a longer turn goes on with was not typed. */
    public static final int TYPED_CHARS = 6_000;

    /** Half a sentence is shown only of one that is longer than this. */
    private static final int LONGEST = 420;

    /** Code fences, tagged blocks, quoted or indented lines, a program's errors, long quotations, and all below a rule or a log's line. */
    private static final Pattern MARKED = Pattern.compile("(?s)(```|~~~|\"\"\"|''').*?(?:\\1|\\z)"
            + "|<([\\w-]{1,40})(?: [^<>\\n]{0,200})?>(?:(?=\\R).*?(?:</\\2>|\\z)|[^\\n]*?</\\2>|(?<=^<[\\w-]{1,40}>).*?</\\2>)"
            + "|(?m:^(?:\\h*[>|│]|\\h{4}|\\t)[^\\n]*)"
            + "|(?m:^ {0,3}(?:[-=_*]{3}|[$#] [a-z./]|\\[?\\d{4}-\\d\\d-\\d\\d[T ]\\d|(?:From|Subject|发件人|主题)[:：]).*)"
            + "|(?m:^(?:[\\w.$]{0,120}(?:Error|Exception|\\wWarning)(?::|$)|Traceback \\(|\\[?(?:ERROR|WARN|FATAL|FAIL(?:ED)?|INFO|\\d\\d:\\d\\d:\\d\\d)\\b|(?:error|fatal|panic)[:\\[])[^\\n]*(?:\\n\\h[^\\n]*+)*+)"
            + "|(?<=[:：] ?)[\"“「][^\"”」]*+\\z"
            + "|(?<quotation>\"[^\"]*+\"|“[^”]*+”|「[^」]*+」)");

    /** A shorter quotation is a name or a label, and part of the sentence around it. */
    private static final int QUOTATION_WIDTH = 40;

    private static final char GAP = '\0';
    private static final Pattern LIST_ITEM = Pattern.compile("\\s*(?:[-*•]|\\d{1,2}[.)、]) ?");
    private static final Pattern COLON = Pattern.compile(": |：");

    /** The chance of introducing a quotation from which a sentence counts as doing so: in a line, and at its end. */
    private static final double LIKELY = 0.5;

    private static final double POSSIBLE = 0.15;

    private OwnWords() {}

    /** An assistant labels its own lines with colons, so only a likely introduction counts there. */
    public static List<TextRange> sentences(Role role, String turn) {
        double enough = role == Role.USER ? POSSIBLE : LIKELY;
        String text = withoutMarked(Sentences.head(turn, TYPED_CHARS));
        List<TextRange> own = new ArrayList<>();
        int end = 0;
        for (String sentence : Sentences.of(text)) {
            int start = text.indexOf(sentence, end);
            end = start + sentence.length();
            if (introducesAtColon(sentence, enough)) {
                break;
            }
            if (sentence.indexOf(GAP) >= 0) {
                continue;
            }
            String rest = text.substring(end);
            double quoting = StatementScorer.score(sentence).quoting();
            if (rest.isBlank() && quoting > LIKELY) {
                // It says whose the lines above it are.
                int lineStart = text.lastIndexOf('\n', start);
                own.removeIf(earlier -> earlier.start() < lineStart);
            } else if (introduces(sentence, quoting, enough, rest)) {
                break;
            }
            addInPieces(own, text, start, end);
        }
        return own;
    }

    /** The parts of these sentences that lie within a stretch of their text, with an ellipsis for what was between them. */
    public static String within(List<TextRange> sentences, String text, int start, int end) {
        StringBuilder kept = new StringBuilder();
        int last = start;
        for (TextRange sentence : sentences) {
            int from = Math.max(start, sentence.start());
            int to = Math.min(end, sentence.end());
            if (from < to) {
                String between = kept.isEmpty() ? "" : text.substring(last, from);
                kept.append(between.isBlank() ? between : " … ").append(text, from, to);
                last = to;
            }
        }
        return kept.toString();
    }

    /** Whether all that follows is a quotation with no marks of its own. After a colon only a list is not. */
    private static boolean introduces(String sentence, double quoting, double enough, String rest) {
        String next = rest.stripLeading();
        if (next.isEmpty() || next.charAt(0) == GAP) {
            return false;
        }
        if (rest.lastIndexOf('\n', rest.length() - next.length()) < 0) {
            return quoting > LIKELY;
        }
        boolean colon = sentence.endsWith(":") || sentence.endsWith("：");
        return quoting > enough || (colon && !LIST_ITEM.matcher(next).lookingAt());
    }

    private static boolean introducesAtColon(String sentence, double enough) {
        Matcher colon = COLON.matcher(sentence);
        return colon.find()
                && StatementScorer.score(sentence.substring(0, colon.start())).quoting() > enough;
    }

    /** The text with every character in its place, and a gap for each that is marked as someone else's. */
    private static String withoutMarked(String turn) {
        char[] text = turn.toCharArray();
        for (Matcher marked = MARKED.matcher(turn); marked.find(); ) {
            if (marked.group("quotation") == null || Sentences.width(marked.group()) > QUOTATION_WIDTH) {
                Arrays.fill(text, marked.start(), marked.end(), GAP);
            }
        }
        return new String(text);
    }

    private static void addInPieces(List<TextRange> own, String text, int start, int end) {
        int from = start;
        while (end - from > LONGEST) {
            int pieces = (end - from) / LONGEST + 1;
            int cut = Sentences.wordBoundary(text, from, from + (end - from) / pieces);
            own.add(new TextRange(from, cut));
            from = cut;
        }
        own.add(new TextRange(from, end));
    }
}
