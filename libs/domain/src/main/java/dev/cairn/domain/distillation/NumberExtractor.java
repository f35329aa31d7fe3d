package dev.cairn.domain.distillation;

import java.text.Normalizer;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Extracts the numbers from a text, to check that a paraphrase has not changed them. */
final class NumberExtractor {
    private static final Pattern NUMBER = Pattern.compile("\\d++(?:\\.\\d++)?");
    private static final Pattern THOUSANDS = Pattern.compile("(?<=\\d),(?=\\d{3}(?!\\d))");
    private static final String MONTH = "\\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?"
            + "|aug(?:ust)?|sep(?:tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\b";
    private static final Pattern DATE = Pattern.compile(
            "\\d{4}-\\d\\d(?:-\\d\\d)?|\\d{1,4} ?[年月日]|(?:\\b\\d\\d?(?:st|nd|rd|th)? )?" + MONTH
                    + "(?: \\d\\d?(?:st|nd|rd|th)?\\b)?|\\b(?:19|20)\\d\\d\\b",
            Pattern.CASE_INSENSITIVE);

    private NumberExtractor() {}

    static Set<String> in(String text) {
        String plain = THOUSANDS
                .matcher(Normalizer.normalize(text, Normalizer.Form.NFKC))
                .replaceAll("");
        return NUMBER.matcher(plain)
                .results()
                .map(number -> number.group().replaceFirst("^0+(?=\\d)", ""))
                .collect(Collectors.toSet());
    }

    /**
     * Returns the numbers that are not part of a date. Dates are left out, because an LLM's paraphrase may rightly turn
     * a word like "yesterday" into one.
     */
    static Set<String> besidesDates(String text) {
        return in(DATE.matcher(text).replaceAll(" "));
    }
}
