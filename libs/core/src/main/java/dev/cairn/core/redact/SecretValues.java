package dev.cairn.core.redact;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Decides whether the value after a label such as "password" is a secret, or only code, a variable or a plain word. */
final class SecretValues {
    /** Shorter values are counts and abbreviations far more often than passwords. */
    static final int SHORTEST_PASSWORD = 4;

    private static final int SHORTEST_TOKEN = 8;

    /** No English word that follows "token" or "bearer" is this long. */
    private static final int LONGER_THAN_A_WORD = 16;

    private static final Pattern VARIABLE_OR_MASK = Pattern.compile(
            "(?s)\\$[A-Z_][A-Z0-9_]*+|\\$[a-z_]++|\\$\\d|\\$[{(].*|#?\\{.*|<.*|%[(s].*|%\\w++%|[*.•…#_-]++|[xX]++"
                    + "|\\[[A-Za-z _:-]++]?|(?i:(?:your|insert|enter|replace)[a-z_. -]*+)|[A-Z]++(?:_[A-Z]++)++|.{0,8}(?:\\.\\.\\.|…)");

    private static final Pattern CODE = Pattern.compile(
            "(?!.*[)\\]][A-Za-z0-9])(?:"
                    + "(?s)[!&*@]?(?:[A-Za-z_$][A-Za-z_]*+(?:\\d{1,3}[A-Za-z_]*+)?(?:\\??\\.|->|::))++[A-Za-z_]\\w*+!?(?:[(\\[<].*)?"
                    + "|[A-Za-z_]++(?:\\d{1,3}[a-z_]++)?(?:[(\\[](?:$|--|[\"'a-z_A-Z)\\]{\\[]|\\d++(?:$|[,)])).*|<[A-Za-z]++>?)|[(\\[].*)");

    private static final Pattern PATH_OR_URL = Pattern.compile(
            "(?:~|\\.{1,2})?(?:/[a-z0-9_.-]++)++/?|/(?:Users|home|etc|var|run|tmp)/.*|~/.*|[A-Za-z]:\\\\.*|[a-z]{2,10}://.*|\\.env[.a-z]*+|[\\w./-]+\\.(?:txt|json|ya?ml|pem|key|env|md|conf|properties|html|py|js)");

    private static final Pattern TECHNICAL_TERM = Pattern.compile(
            "(?i)(?:[bs]crypt|argon2(?:id|i|d)?|pbkdf2|sha-?\\d{1,3}|md5|aes|rsa|hmac|[hre]s\\d{3}|ed25519|base-?\\d\\d|utf-?\\d{1,2}|oauth2?|sm[234]|pkcs#?\\d++|(?:socks|tls|ssl|ip|ntlm|fido|wpa|ldap|snmp)v?\\d"
                    + "|1password|lastpass|keepass(?:xc)?|bitwarden|u?int\\d{1,2}|\\d{1,4}-?(?:bits?|bytes?|char(?:acter)?s?|digits?|days?|hours?|minutes?|mins?|[smhd]))(?:[-:/_][\\p{L}0-9]{1,20}){0,3}"
                    + "|v?\\d{1,3}(?:\\.\\d{1,3}){1,3}|\\d{4}-\\d\\d-\\d\\d|\\d{1,2}[-–]\\d{1,3}|\\d{1,3}[%+]");

    private static final Pattern WORDS =
            Pattern.compile("(?:[A-Z]?[a-z]++|[A-Z]++)(?:[-_'’/](?:[A-Z]?[a-z]++|[A-Z]++))*+");
    private static final Pattern IDENTIFIER =
            Pattern.compile("_?[A-Za-z][a-z]++(?:[A-Z][a-z]{2,}+)++|_?[a-z]++(?:_[a-z]++)++");
    private static final String NAME_PART =
            "(?:(?:[A-Z]?[a-z]{1,15}+|[A-Z]{1,15}+)(?:[A-Z][a-z]{2,15}+){0,5}+\\d{0,3}+(?:[A-Z][a-z]{2,15}+)?+|\\d{1,4}+[a-z]{0,3}+)";
    private static final Pattern COMPOUND_NAME =
            Pattern.compile("#\\p{XDigit}{6,8}|(?=.*(?:[-_./:]|[a-z][A-Z]))[-_$@.]{0,2}+" + NAME_PART
                    + "(?:[-_./:]{1,2}+" + NAME_PART + ")*+");

    /** Matches a ticket number, a host name or an email address. */
    private static final Pattern REFERENCE = Pattern.compile(
            "[A-Z]{2,10}-\\d++|#\\d++|[\\w.+-]*@?[\\w-]++(?:\\.[\\w-]++)*\\.(?:com|org|net|io|dev|de|ru|local|internal)(?::\\d++)?");

    private static final Pattern WORD_AND_NUMBER =
            Pattern.compile("(?=.{8})\\p{L}\\p{Ll}{2,}+(?:\\p{Lu}\\p{Ll}++)*+_?\\d{3,}+\\p{L}{0,2}!?");
    private static final Pattern SYMBOL_OR_MISSPELT = Pattern.compile(
            "(?!.*%(?:[\\d$.]*+[sd]|0A))(?:.+[!@#$%^&*?~+].*|(?=.{8})(?=.*\\p{Lu})[\\p{L}\\d]*\\p{L}\\d++\\p{Ll}[\\p{L}\\d]*+)");

    private static final Pattern INFLECTED =
            Pattern.compile("(?i).{2,}(?:ed|ing|ly|[ai]ble|ive|tion|ment|less|ous|ful)");

    /** Type names, literals and everyday words that often follow a label, and are not passwords. */
    private static final Set<String> ORDINARY = Set.of(
            ("string str text bytes char varchar boolean bool integer number object any none null nil undefined true false"
                            + " void await async function lambda self this that these those optional secretstr password passwd passphrase token secret key value input data hash"
                            + " field type name user username email form args config default env vault plain plaintext cleartext empty blank unset include omit same-origin"
                            + " wrong right correct incorrect valid invalid weak strong secure insecure safe unsafe long short simple complex easy hard good fine okay great"
                            + " same different unique random common private public present absent unknown known mandatory necessary important critical crucial essential"
                            + " sent kept lost stolen forgotten hidden shown written given taken gone done reset read built held left broken ready stale current"
                            + " here there below above inside elsewhere somewhere what which where when still also just only never always often very more less much"
                            + " something nothing anything mine yours ours theirs your their with from into over under about like part next later again today"
                            + " work works match login change update expire store verify check make have access enter manager policy error test sensitive enough")
                    .split(" "));

    private SecretValues() {}

    /** Whether the value is a variable, a template field, a mask such as ****, or one of Cairn's placeholders. */
    static boolean isVariableOrMask(String value) {
        return value.isBlank()
                || value.startsWith(Placeholder.OPENING)
                || VARIABLE_OR_MASK.matcher(value).matches();
    }

    /** Whether an unquoted value is certainly not a secret, whatever its label. */
    static boolean isHarmless(String value) {
        return isVariableOrMask(value)
                || ORDINARY.contains(value.toLowerCase(Locale.ROOT))
                || TECHNICAL_TERM.matcher(value).matches()
                || CODE.matcher(value).matches()
                || PATH_OR_URL.matcher(value).matches();
    }

    static boolean isPathOrUrl(String value) {
        return PATH_OR_URL.matcher(value).matches();
    }

    /**
     * Whether the value cannot be the next word of a sentence, because it has digits, symbols or odd capitals. Very
     * short values, identifiers and {@linkplain #isHarmless harmless} values are excluded.
     */
    static boolean isUnlikeAWord(String value) {
        return value.length() >= SHORTEST_PASSWORD
                && !WORDS.matcher(value).matches()
                && !isIdentifier(value)
                && !isHarmless(value);
    }

    /**
     * Whether the value may be the password itself, and not a word that describes one. It must not be very short, be
     * {@linkplain #isHarmless harmless}, or end like "expired" or "invisible".
     */
    static boolean isUnexpectedWord(String value) {
        return value.length() >= SHORTEST_PASSWORD && !INFLECTED.matcher(value).matches() && !isHarmless(value);
    }

    static boolean isIdentifier(String value) {
        return IDENTIFIER.matcher(value).matches();
    }

    /** Whether the value looks machine-generated. */
    static boolean isToken(String value) {
        if (value.length() < SHORTEST_TOKEN || isHarmless(value)) {
            return false;
        }
        if (value.length() >= LONGER_THAN_A_WORD && value.chars().allMatch(Character::isLetterOrDigit)) {
            return !isIdentifier(value);
        }
        return isUnlikeAWord(value) && value.chars().anyMatch(Character::isLetter);
    }

    /** Whether the value is a name made of words and small numbers, such as color-primary-500 or T_STRING. */
    static boolean isCompoundName(String value) {
        return COMPOUND_NAME.matcher(value).matches();
    }

    static boolean isCredential(String value) {
        return isToken(value) && !isCompoundName(value);
    }

    /**
     * Whether the value has at least six characters, no space, and both letters and digits, and passes {@link
     * #isUnlikeAWord}. That is enough evidence where a password is expected.
     */
    static boolean mixesLettersAndDigits(String value) {
        return value.length() >= 6 && !value.contains(" ") && hasLetterAndDigit(value) && isUnlikeAWord(value);
    }

    /**
     * Whether the value passes {@link #mixesLettersAndDigits}, and also has a symbol or is a long word with a capital
     * and with digits inside it. Ticket numbers, host names and email addresses are excluded.
     */
    static boolean isClearlyPassword(String value) {
        return mixesLettersAndDigits(value) && SYMBOL_OR_MISSPELT.matcher(value).matches() && !isReference(value);
    }

    /**
     * Whether the value is a word followed by three or more digits, like Summer2024, and is not {@linkplain #isHarmless
     * harmless}. A product's version number usually has fewer digits.
     */
    static boolean isWordAndNumber(String value) {
        return WORD_AND_NUMBER.matcher(value).matches() && !isHarmless(value);
    }

    static boolean isReference(String value) {
        return REFERENCE.matcher(value).matches();
    }

    static boolean hasLetterAndDigit(String value) {
        return value.chars().anyMatch(Character::isLetter) && value.chars().anyMatch(Character::isDigit);
    }
}
