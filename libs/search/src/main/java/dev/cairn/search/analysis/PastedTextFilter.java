package dev.cairn.search.analysis;

import dev.cairn.core.archive.Role;
import dev.cairn.core.text.Sentences;
import dev.cairn.core.text.TextRange;
import dev.cairn.models.statements.SentenceClassifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the sentences of a turn that are its speaker's own, leaving out whatever was quoted or pasted into it. */
public final class PastedTextFilter {
    /** Only this much of a turn is read, because anything further was probably pasted rather than typed. */
    public static final int TYPED_CHARS = 6_000;

    /** A sentence that is longer than this is split into pieces. */
    private static final int LONGEST = 420;

    /**
     * Matches text that is visibly quoted or pasted: code fences, tagged blocks, quoted or indented lines, a program's
     * errors, long quotations, and everything after a horizontal rule or a log line.
     */
    private static final Pattern MARKED = Pattern.compile("(?s)(```|~~~|\"\"\"|''').*?(?:\\1|\\z)"
            + "|<([\\w-]{1,40})(?: [^<>\\n]{0,200})?>(?:(?=\\R).*?(?:</\\2>|\\z)|[^\\n]*?</\\2>|(?<=^<[\\w-]{1,40}>).*?</\\2>)"
            + "|(?m:^(?:\\h*[>|│]|\\h{4}|\\t)[^\\n]*)"
            + "|(?m:^ {0,3}(?:[-=_*]{3}|[$#] [a-z./]|\\[?\\d{4}-\\d\\d-\\d\\d[T ]\\d|(?:From|Subject|发件人|主题)[:：]).*)"
            + "|(?m:^(?:[\\w.$]{0,120}(?:Error|Exception|\\wWarning)(?::|$)|Traceback \\(|\\[?(?:ERROR|WARN|FATAL|FAIL(?:ED)?|INFO|\\d\\d:\\d\\d:\\d\\d)\\b|(?:error|fatal|panic)[:\\[])[^\\n]*(?:\\n\\h[^\\n]*+)*+)"
            + "|(?<=[:：] ?)[\"“「][^\"”」]*+\\z"
            + "|(?<quotation>\"[^\"]*+\"|“[^”]*+”|「[^」]*+」)");

    /** Text in quotation marks up to this many letters is taken to be a name or a label, and stays in its sentence. */
    private static final int QUOTATION_WIDTH = 40;

    private static final char GAP = '\0';
    private static final Pattern LIST_ITEM = Pattern.compile("\\s*(?:[-*•]|\\d{1,2}[.)、]) ?");
    private static final Pattern COLON = Pattern.compile(": |：");

    /**
     * A sentence is taken to introduce a quotation if {@link SentenceClassifier} gives that a probability above this. The
     * lower {@link #POSSIBLE} applies instead to a user's words before a colon or a line break.
     */
    private static final double LIKELY = 0.5;

    private static final double POSSIBLE = 0.15;

    private PastedTextFilter() {}

    /**
     * Returns the speaker's own sentences. An assistant often labels its own lines with colons, so its text needs
     * stronger evidence to count as a quotation.
     */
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
            double quoting = SentenceClassifier.score(sentence).quoting();
            if (rest.isBlank() && quoting > LIKELY) {
                // A last sentence that introduces a quotation refers to the lines above it, so those are dropped.
                int lineStart = text.lastIndexOf('\n', start);
                own.removeIf(earlier -> earlier.start() < lineStart);
            } else if (introduces(sentence, quoting, enough, rest)) {
                break;
            }
            addInPieces(own, text, start, end);
        }
        return own;
    }

    /**
     * Returns the text between {@code start} and {@code end}, keeping only what lies in the given sentences. An
     * ellipsis stands for words that were dropped between two sentences.
     */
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

    /**
     * Whether the sentence introduces the rest of the turn as a quotation that has no quotation marks. The sentence's
     * {@code quoting} probability decides. A colon at the end of a line is also enough, unless a list follows.
     */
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
                && SentenceClassifier.score(sentence.substring(0, colon.start()))
                                .quoting()
                        > enough;
    }

    /** Replaces each character of quoted or pasted text with {@link #GAP}, so that offsets stay the same. */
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
