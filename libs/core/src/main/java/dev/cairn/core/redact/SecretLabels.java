package dev.cairn.core.redact;

import dev.cairn.core.text.BundledFiles;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Recognizes labels such as "password" and "token" in many languages. The words are in password-labels.txt. */
final class SecretLabels {
    /**
     * The words that one language uses around passwords.
     *
     * @param stems the words for "password", without their endings
     * @param links the words that introduce a value, such as "is"
     * @param remarks what a form or a note says in place of a password, such as "required"
     * @param adjectives matches the lower-case words that may describe a password
     */
    record Language(List<String> stems, List<String> links, List<String> remarks, Pattern adjectives) {}

    /** The supported languages. Callers rely on English being the first. */
    static final List<Language> LANGUAGES = read();

    private static final List<String> STEMS =
            LANGUAGES.stream().flatMap(language -> language.stems().stream()).toList();
    private static final Set<String> REMARKS =
            LANGUAGES.stream().flatMap(language -> language.remarks().stream()).collect(Collectors.toSet());

    private static final int LONGEST_NAME = 100;

    /** Matches a suffix after the label in a name, as in DB_PASSWORD_PROD or "Password (staging)". */
    private static final Pattern QUALIFIER = Pattern.compile(
            "(?:[ _.-]?(?:value|plain|prod|production|staging|dev|test|old|new|admin|root|db|\\d{1,2})| \\(.*\\)|:)$");

    private static final Pattern ABBREVIATED = Pattern.compile("(?:^|[^a-z])(?:pass|pwd?)$");
    private static final Pattern MACHINE_MADE = Pattern.compile(
            "(?:token|secret|[_.-]auth|токен|密钥|(?:api|access|private|secret|signing|encryption|master|license|app)[ _.-]?key)$");

    private SecretLabels() {}

    /** Returns the kind of secret that a field or a column with this name holds, or null if it holds none. */
    static @Nullable String kindOf(String name) {
        if (name.length() > LONGEST_NAME || name.length() < 2 || name.chars().allMatch(Character::isDigit)) {
            return null;
        }
        String bare = QUALIFIER.matcher(name.toLowerCase(Locale.ROOT)).replaceFirst("");
        if (ABBREVIATED.matcher(bare).find() || STEMS.stream().anyMatch(stem -> endsIn(bare, stem))) {
            return "password";
        }
        return MACHINE_MADE.matcher(bare).find() ? "secret" : null;
    }

    /** Whether the word is a remark about a password, such as "required", or is itself a label. */
    static boolean isRemark(String word) {
        return REMARKS.contains(word.toLowerCase(Locale.ROOT))
                || (word.chars().skip(1).allMatch(Character::isLowerCase) && kindOf(word) != null);
    }

    /** Whether the name ends in the stem, or in the stem and one more letter. */
    private static boolean endsIn(String name, String stem) {
        return name.endsWith(stem)
                || (name.startsWith(stem, name.length() - stem.length() - 1)
                        && Character.isLetter(name.charAt(name.length() - 1)));
    }

    private static List<Language> read() {
        return BundledFiles.text(SecretLabels.class, "password-labels.txt")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split(";", -1))
                .map(parts -> new Language(
                        words(parts[0]),
                        words(parts[1]),
                        words(parts[2]),
                        Pattern.compile(parts[3].isBlank() ? ".*" : parts[3].strip())))
                .toList();
    }

    private static List<String> words(String list) {
        return Arrays.stream(list.strip().split(",", -1))
                .filter(word -> !word.isEmpty())
                .toList();
    }
}
