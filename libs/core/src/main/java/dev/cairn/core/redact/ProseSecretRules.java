package dev.cairn.core.redact;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds secrets that are stated in English or Chinese prose, as in "the password is …". */
final class ProseSecretRules {
    private static final String PASSWORD = "(?i)(?<![a-z])(?:pass(?:word|wd|phrase|code)|pwd?)";
    private static final String OWNER =
            "(?<owner> (?:for|of|to|on|at|in|i|we)(?: (?:[^\\s,;:!?]|:(?=\\S)){1,64}+(?<!\\.)){1,6}?)??";
    private static final String IS =
            "(?:(?: (?:is|was|will be|remains|has been|got)|['’]s been)?(?: now| just)? (?:(?:re)?set|changed|updated|rotated) to"
                    + "|(?: is| was| will be| remains|['’]s)(?: now| still| just| currently| actually| simply)?:?|(?<weak> to| as|:| -| —)| ?[是为]) {0,4}+(?<![a-z])";

    private static final String CHINESE_IS = "(?:[\\p{IsHan}]{0,6}?(?:是|为|為|成|叫)了?[:：]?| ?[:：=]|(?<weak>)) {0,4}+";

    /** Matches a passphrase: four or more words, none of them a function word, up to the end of the sentence. */
    private static final String RANDOM_WORDS =
            "(?<value>(?:(?!(?:the|an?|in|on|at|to|of|by|for|and|or|not|no|too|very|with|is|as|it|than|that|when|if|[a-z]{2,12}(?:ed|ly|ing))\\b)[a-z]{3,12}+ ?){4,8}+)(?<! )(?=$|[.,;\\n])";

    private static final int LONGEST_PASSWORD = 64;
    private static final Pattern LAST_WORD = Pattern.compile("(?<![!-~])[\"'`]?(?<value>[!#-&(-_a-~]++)[\"'`]?$");
    private static final Pattern DIGITS = Pattern.compile("\\d{4,12}");
    private static final Pattern QUOTED_TERM = Pattern.compile(
            "(?i)(?:password|required|hashed|incorrect|invalid|empty|none|null|string|text|true|false)[.,]?");

    static final List<SecretRule> RULES = List.of(
            SecretRule.value("password", "pass", PASSWORD + " is:? " + RANDOM_WORDS),
            SecretRule.of("pass|pw", PASSWORD + OWNER + IS + LabelledValue.PATTERN, ProseSecretRules::password),
            SecretRule.of("pass|pw", PASSWORD + "(?<weak> )" + LabelledValue.PATTERN, ProseSecretRules::password),
            SecretRule.of(
                    "key|token|secret",
                    "(?i)(?:(?<![a-z])(?:token|secret)|(?<=(?:api|access|secret|private|license|signing|encryption)[ _-]?)key)"
                            + OWNER + IS + LabelledValue.PATTERN,
                    ProseSecretRules::token),
            SecretRule.value(
                    "hex_secret",
                    "key|token|secret",
                    "(?i)(?<![a-z]|cache |public )(?:key|token|secret)(?: is| was)? (?<value>[0-9a-f]{32}|[0-9a-f]{48}|[0-9a-f]{64})(?![0-9a-z])"),
            SecretRule.value(
                    "password",
                    "pin",
                    "(?<![A-Za-z])(?:PIN(?: code| number|码)?|(?<=[Mm]y )pin|pin (?:code|number))(?: is:?| was|:| ?[是为：]) ?(?<value>\\d{4,12}+)(?![\\w-])"),
            SecretRule.of(
                    " as | is ",
                    "(?i) (?:as|is) (?:the|my|our|your)(?: [a-z]{1,16}+){0,2}? password\\b(?! [a-z]{4})",
                    ProseSecretRules::passwordBefore),
            SecretRule.value(
                    "password",
                    "login|credentials|creds",
                    "(?i)(?:login|credentials|creds)(?: is| are|:) [\\w.@-]{1,64}+ ?[/:] ?(?<value>[!-~]{5,128}(?<![.,;]))",
                    SecretValues::mixesLettersAndDigits),
            SecretRule.of("密码|密碼|口令", "(?:密码|密碼|口令)" + CHINESE_IS + LabelledValue.PATTERN, ProseSecretRules::password),
            SecretRule.of("密钥|秘钥|私钥|令牌|密鑰|金鑰", ".." + CHINESE_IS + LabelledValue.PATTERN, ProseSecretRules::token));

    private ProseSecretRules() {}

    private static @Nullable SecretMatch password(String text, Matcher match) {
        LabelledValue value = LabelledValue.in(text, match);
        boolean stated = match.start("weak") < 0;
        boolean secret;
        if (value.quoted()) {
            secret = stated
                    ? isQuotedPassword(value.text())
                    : SecretValues.mixesLettersAndDigits(value.text()) || isLiteral(text, match, value);
        } else if (stated) {
            secret = SecretValues.isUnlikeAWord(value.word())
                    || (value.endsClause(text) && SecretValues.isUnexpectedWord(value.word()));
        } else {
            secret = SecretValues.mixesLettersAndDigits(value.text())
                    || (DIGITS.matcher(value.text()).matches() && value.text().length() >= 6);
        }
        return secret ? value.as("password") : null;
    }

    /** Finds a password that comes before its label, as in "use VALUE as the password". */
    private static @Nullable SecretMatch passwordBefore(String text, Matcher match) {
        Matcher word = LAST_WORD.matcher(text).region(Math.max(0, match.start() - LONGEST_PASSWORD), match.start());
        return word.find() && SecretValues.mixesLettersAndDigits(word.group("value"))
                ? new SecretMatch(word.start("value"), word.end("value"), "password")
                : null;
    }

    private static @Nullable SecretMatch token(String text, Matcher match) {
        LabelledValue value = LabelledValue.in(text, match);
        boolean secret = SecretValues.isToken(value.text())
                && !value.namesAnotherToken(text, match)
                && (value.endsClause(text) || !SecretValues.isCompoundName(value.text()))
                && !value.text().contains(" ")
                && (SecretValues.mixesLettersAndDigits(value.text())
                        || value.text().length() >= 20);
        return secret ? value.as("secret") : null;
    }

    private static boolean isQuotedPassword(String value) {
        return value.length() >= 2
                && !SecretValues.isVariableOrMask(value)
                && !SecretValues.isPathOrUrl(value)
                && !QUOTED_TERM.matcher(value).matches();
    }

    /** Whether the value is a string literal, as in {@code CREATE ROLE app PASSWORD 'value'}. */
    private static boolean isLiteral(String text, Matcher match, LabelledValue value) {
        return !match.group("weak").isEmpty()
                && "'\"".indexOf(text.charAt(value.start() - 1)) >= 0
                && (match.group("weak").equals(" to") || !value.text().contains(" "))
                && isQuotedPassword(value.text());
    }
}
