package dev.cairn.core.redact;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds secrets that follow their label somewhere in the same sentence. The sentence is not parsed, so the value itself
 * must clearly look like a secret.
 */
final class NearbySecretRules {
    /**
     * A value is looked for within this many characters after its label. That leaves room for words in between, such as
     * "for the shared drive, if you need it".
     */
    private static final int SEARCH_CHARS = 60;

    private static final int LONGEST_VALUE = 128;
    private static final int SHORTEST_PASSWORD = 8;
    private static final int SHORTEST_TOKEN = 20;
    private static final String SEPARATORS = "\"'`()<>[]{},;:=/|\\";

    /**
     * These symbols suggest a password. Names such as Argon2Hasher have capitals and digits too, but rarely a symbol.
     */
    private static final String PASSWORD_SYMBOLS = "!@#$%^&*?~+";

    private static final Pattern HYPHENATED =
            Pattern.compile("[A-Z][a-z]++[-_](?:[A-Za-z]++[-_]\\d++|\\d++[a-z][\\w-]*+)");
    private static final Pattern DIGIT_INSIDE = Pattern.compile(".*[A-Za-z]\\d++[a-z].*");

    static final List<SecretRule> RULES = List.of(
            SecretRule.of(
                    "pass|pw|login|log in|sign in|cred",
                    "(?i)(?<![a-z])(?:pass(?:word|wd|phrase|code|out)|pwd?|log ?in|sign in|creds|credentials)(?=[ (:,])",
                    (text, label) -> valueAfter(text, label, NearbySecretRules::isPassword, "password")),
            SecretRule.of(
                    "密码|密碼|口令|账号",
                    "..",
                    (text, label) -> valueAfter(text, label, NearbySecretRules::isPassword, "password")),
            SecretRule.of(
                    "token|key|secret|密钥|秘钥|令牌",
                    "(?i)(?<![a-z]|(?:public|cache|primary|idempotency|page|host) )(?:token|key|secret)(?=[ \"]|[^\\x00-\\x7f])|[密秘]钥|令牌",
                    (text, label) -> valueAfter(text, label, NearbySecretRules::isToken, "secret")),
            SecretRule.of(
                    "schlüssel|jeton|clé|clave|chave|chiave|sleutel|klucz|klíč|nyckel|anahtar|secreto|segredo|токен|ключ|секрет"
                            + "|مفتاح|توکن|מפתח|טוקן|टोकन|トークン|キー|シークレット|토큰|시크릿|api 키",
                    "..",
                    (text, label) ->
                            valueAfter(text, label, word -> isToken(word) || word.matches("[0-9a-f]{32}"), "secret")),
            SecretRule.value(
                    "password",
                    "pin|door |gate |alarm |backup |recovery ",
                    "(?<![A-Za-z])(?:PIN (?:for|of|on|to)(?: [a-z]{1,16}+){1,3}?|(?i:(?:door|gate|alarm|backup|recovery) code))"
                            + "(?: is:?|:) (?<value>\\d{4,12}+(?:-\\d{3,8}+){0,4}+#?)(?![\\w-])"),
            SecretRule.value(
                    "secret",
                    "seed |recovery |mnemonic|助记词",
                    "(?i)(?:(?:seed|recovery) (?:phrase|words)|mnemonic|助记词)(?: is:?| are:?|[:：是]) ?"
                            + "(?<value>(?:(?!(?:the|and|for|not) )[a-z]{3,8}+ ){11,23}[a-z]{3,8}+)"));

    private NearbySecretRules() {}

    /**
     * Returns the first word after the label that looks like a secret. It stops at a sentence's end or a placeholder.
     */
    private static @Nullable SecretMatch valueAfter(String text, Matcher label, Predicate<String> fits, String kind) {
        int limit = Math.min(text.length(), label.end() + SEARCH_CHARS);
        int start = label.end();
        while (start < limit && !endsSearch(text, start)) {
            int end = start;
            while (end < text.length() && end - start <= LONGEST_VALUE && isInWord(text.charAt(end))) {
                end++;
            }
            int last = end;
            while (last > start && ".?*".indexOf(text.charAt(last - 1)) >= 0) {
                last--;
            }
            boolean whole = end - start <= LONGEST_VALUE && !text.startsWith("(", end) && !text.startsWith("/", end);
            if (whole && last - start >= SHORTEST_PASSWORD && fits.test(text.substring(start, last))) {
                return new SecretMatch(start, last, kind);
            }
            if (last < end) {
                return null;
            }
            start = Math.max(end, start + 1);
        }
        return null;
    }

    private static boolean endsSearch(String text, int position) {
        return "\n。".indexOf(text.charAt(position)) >= 0
                || text.startsWith("://", position)
                || (text.startsWith(Placeholder.OPENING, position)
                        && !text.startsWith(Placeholder.of("email"), position));
    }

    private static boolean isInWord(char c) {
        return c > ' ' && c < 127 && SEPARATORS.indexOf(c) < 0;
    }

    private static boolean isPassword(String word) {
        if (!SecretValues.hasLetterAndDigit(word)
                || word.indexOf('.') >= 0
                || !Character.isLetterOrDigit(word.charAt(0))) {
            return false;
        }
        boolean symbol = word.chars().limit(word.length() - 1L).anyMatch(c -> PASSWORD_SYMBOLS.indexOf(c) >= 0);
        boolean misspelt = hasBothCases(word) && DIGIT_INSIDE.matcher(word).matches();
        return (symbol || misspelt || HYPHENATED.matcher(word).matches()) && !SecretValues.isHarmless(word);
    }

    /**
     * Whether a word looks like a random token: it is long, has only letters and digits, mixes upper and lower case,
     * and often switches from a letter to a digit. Names and hexadecimal hashes do not pass.
     */
    private static boolean isToken(String word) {
        int numbers = 0;
        for (int i = 1; i < word.length(); i++) {
            numbers += Character.isDigit(word.charAt(i)) && Character.isLetter(word.charAt(i - 1)) ? 1 : 0;
        }
        return word.length() >= SHORTEST_TOKEN
                && numbers >= 3
                && hasBothCases(word)
                && word.chars().allMatch(Character::isLetterOrDigit);
    }

    private static boolean hasBothCases(String word) {
        return word.chars().anyMatch(Character::isUpperCase) && word.chars().anyMatch(Character::isLowerCase);
    }
}
