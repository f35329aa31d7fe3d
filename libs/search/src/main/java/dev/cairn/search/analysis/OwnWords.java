package dev.cairn.search.analysis;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells what a user typed from what they pasted after it, by the layout alone. */
public final class OwnWords {
    /** A fence, a quoted line or a mail's header; or, after a colon, a long quotation or lines that are no list. */
    private static final Pattern PASTED =
            Pattern.compile("(?m)^ {0,3}(?:```|~~~|\"\"\"|-{3,}|>|(?:From|Subject|发件人|主题)[:：])"
                    + "|(?<=[:：])(?: ?[\"“「][^\"”」]{80}|\\h{0,9}\\R\\s{0,9}+(?![-*•]\\s|\\d{1,2}[.)、])(?s:.{80}))");

    /** People seldom type more than this in one turn. */
    private static final int MOST_TYPED_CHARS = 2500;

    private OwnWords() {}

    /** Where the pasted part starts, or else the text's length. */
    public static int end(String turn) {
        int typed = Math.min(turn.length(), MOST_TYPED_CHARS);
        Matcher pasted = PASTED.matcher(turn).region(0, typed);
        return pasted.find() ? pasted.start() : typed;
    }
}
