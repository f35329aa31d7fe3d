package dev.cairn.core.redact;

import dev.cairn.core.redact.SecretLabels.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the password in a sentence that mentions one, in any language of {@link SecretLabels}. A word right after "is"
 * or a colon is accepted easily, while a word elsewhere must clearly look like a password.
 */
final class PasswordSentenceParser {
    /** A password is looked for within this many characters after the label. */
    private static final int SEARCH_CHARS = 110;

    private static final int LONGEST_VALUE = 128;
    private static final int SHORTEST_COMPOUNDING_STEM = 7;
    private static final int SHORTEST_PLAIN_WORD = 8;
    private static final char FIRST_NON_LATIN = '\u0370';
    private static final char FIRST_UNSPACED = '\u0E00';

    /** Thai and nearby scripts, Chinese, Japanese and Korean, in which a value may touch the words around it. */
    private static final String UNSPACED = "\\u0E00-\\u109F\\u1780-\\u17FF\\u2E80-\\uD7FF";

    private static final String QUOTES = "\"`„“”«»「」『』‘‚";
    private static final String BREAKS = "\\s\\u00A0\\u202F\\u200E\\u200F\\uFF00-\\uFFEF،—–→।" + QUOTES + UNSPACED;

    private static final Pattern PART = Pattern.compile("(?<sign>(?::=|=>|->|[:：=—–→]|-(?= ))(?:\\*\\*(?= ))?)"
            + "|(?<stop>[。！？；।]|[.!?;](?!\\S))|(?<comma>[,，、،](?![!-~]))|(?<line>\\r?\\n(?:```\\w*+\\r?\\n)?|\\\\n)"
            + "|(?:\\\\?[" + QUOTES + "']|\\*\\*)[ \\u00A0\\u202F]?(?<quoted>[^\\n" + QUOTES
            + "]{1,128}?)[ \\u00A0\\u202F]?(?:\\\\?["
            + QUOTES + "]|['’](?!\\p{L})|\\*\\*)"
            + "|(?<unspaced>[" + UNSPACED + "&&[^、。「」『』]]{1,24}+)"
            + "|\\(?(?<word>[\\p{L}\\p{M}]++(?=:(?!//))|[^" + BREAKS + "]+?(?=[.,;:?)]{0,3}+(?:$|\\\\n|[" + BREAKS
            + "])))\\)?");

    /** Matches the end of a clause after a value, including the verb in languages that put it last. */
    private static final Pattern CLAUSE_END = Pattern.compile(
            "(?:[ \\u00A0\\u202F]»)?[" + QUOTES
                    + "'’*]{0,2}+ {0,2}+(?:です|でした|だ|입니다|이다|이에요|예요|이야|है|ہے|است|了|ครับ|ค่ะ)?+ {0,2}+(?:$|[\\r\\n.,;!。，、；！।،)}]|\\\\n)");

    /** The word after one of these is an account or a host and not the password, as in "the password for server01". */
    private static final Set<String> PREPOSITIONS = Set.of(
            ("for of in on at with by from via user für von vom im mit bei unter pour de du dans sur avec sous para del en con"
                            + " do da em no com per di su voor van op met dla w z ze pro v för på для от від в у с з из untuk của cho")
                    .split(" "));

    private static final Pattern VARIABLE = Pattern.compile("_?[a-z]++(?:_[a-z]++|[A-Z][a-z]++)++\\d?");
    private static final Pattern DIGITS = Pattern.compile("\\d{4,16}");
    private static final Pattern CODE = Pattern.compile("[{}\\[\\]<>|]|\\w[(=]|://");

    static final List<SecretRule> RULES =
            SecretLabels.LANGUAGES.stream().map(PasswordSentenceParser::rule).toList();

    private enum Type {
        SIGN,
        COMMA,
        QUOTED,
        WORD
    }

    private record Part(Type type, String text, int start, int end) {}

    private final String text;
    private final Language language;
    private final List<Part> parts = new ArrayList<>();

    /**
     * Whether the language is English, in which a word must look more clearly like a password to be redacted. {@link
     * ProseSecretRules} already covers English, and English labels are common in code.
     */
    private final boolean english;

    private PasswordSentenceParser(String text, Language language) {
        this.text = text;
        this.language = language;
        this.english = language.equals(SecretLabels.LANGUAGES.get(0));
    }

    private static SecretRule rule(Language language) {
        List<String> stems = language.stems().stream()
                .map(stem -> stem.length() < SHORTEST_COMPOUNDING_STEM && stem.charAt(0) < FIRST_NON_LATIN
                        ? "(?<!\\p{L})" + stem
                        : stem)
                .toList();
        String ending = language.equals(SecretLabels.LANGUAGES.get(0))
                ? "(?:nya)?"
                : "[\\p{L}\\p{M}&&[^" + UNSPACED + "]]{0,5}+";
        return new SecretRule(
                language.stems(),
                Pattern.compile("(?iu)(?:" + String.join("|", stems) + ")(?:(?<=[" + UNSPACED + "])|" + ending
                        + "(?![\\w./(-]\\w))(?:(?:\\\\?[\"'`]|\\*\\*)(?= ?[:=]))?"),
                (text, label) -> new PasswordSentenceParser(text, language).find(label));
    }

    private @Nullable SecretMatch find(Matcher label) {
        read(label.end());
        Part likely = null;
        boolean linked = false;
        boolean pastComma = false;
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            if (part.text().contains(Placeholder.OPENING) && !part.text().contains(Placeholder.of("email"))) {
                return null;
            }
            pastComma |= part.type() == Type.COMMA;
            linked |= isLinkingWord(i);
            boolean owner = isSign(i + 1)
                    || (isLinkingWord(i + 1) && !SecretValues.isClearlyPassword(part.text()) && holdsCandidate(i + 2));
            if (part.type() == Type.SIGN
                    || part.type() == Type.COMMA
                    || owner
                    || SecretValues.isReference(part.text())
                    || part.text().contains("%0A")) {
                continue;
            }
            boolean introduced = isLinkingWord(i - 1) || (isSign(i - 1) && !(pastComma && english));
            boolean beside = i == 0
                    && !english
                    && SecretValues.mixesLettersAndDigits(part.text())
                    && !SecretValues.isCompoundName(part.text());
            if (introduced ? isStatedValue(i) : beside) {
                return new SecretMatch(part.start(), part.end(), "password");
            }
            if (isLikelyValue(i, linked && !pastComma)) {
                likely = part;
            }
        }
        return likely == null
                ? valueBeforeLabel(label.start())
                : new SecretMatch(likely.start(), likely.end(), "password");
    }

    /**
     * Splits the rest of the sentence into parts. It continues on the next line if this line ends in a sign such as
     * ":".
     */
    private void read(int from) {
        Matcher next =
                PART.matcher(text).region(from, Math.min(text.length(), from + SEARCH_CHARS + LONGEST_VALUE + 1));
        while (next.find() && next.start() < from + SEARCH_CHARS && next.start("stop") < 0) {
            if (next.start("line") >= 0) {
                if (!isSign(parts.size() - 1)) {
                    return;
                }
            } else if (next.start("sign") >= 0 || next.start("comma") >= 0) {
                parts.add(new Part(next.start("sign") >= 0 ? Type.SIGN : Type.COMMA, "", next.start(), next.end()));
            } else {
                String group = next.start("quoted") >= 0 ? "quoted" : next.start("word") >= 0 ? "word" : "unspaced";
                Part part = new Part(
                        group.equals("quoted") ? Type.QUOTED : Type.WORD,
                        next.group(group),
                        next.start(group),
                        next.end(group));
                boolean code = part.type() == Type.WORD
                        && CODE.matcher(part.text()).find()
                        && !part.text().contains(Placeholder.OPENING)
                        && !((isSign(parts.size() - 1) || isLinkingWord(parts.size() - 1))
                                && (english
                                        ? SecretValues.isClearlyPassword(part.text())
                                        : SecretValues.mixesLettersAndDigits(part.text())));
                if (code || part.text().length() > LONGEST_VALUE || isAnotherLabel(part)) {
                    return;
                }
                parts.add(part);
            }
        }
    }

    /**
     * Whether the part is a further label such as "password". Parsing stops there, and that label gets its own parse,
     * which keeps the total time linear.
     */
    private boolean isAnotherLabel(Part part) {
        String word = part.text().toLowerCase(Locale.ROOT);
        return word.chars().allMatch(c -> Character.isLetter(c) || c == ' ')
                && !isSign(parts.size() - 1)
                && language.stems().stream().anyMatch(word::startsWith);
    }

    /** Whether a word that follows a sign such as ":", or a verb such as "is", is the password. */
    private boolean isStatedValue(int index) {
        Part part = parts.get(index);
        String value = part.text();
        boolean ends = endsClause(part);
        boolean sameLine =
                text.substring(parts.get(index - 1).end(), part.start()).indexOf('\n') < 0;
        if (SecretValues.isClearlyPassword(value)) {
            return sameLine || ends;
        }
        if (english || !sameLine) {
            return ends && SecretValues.mixesLettersAndDigits(value) && !SecretValues.isCompoundName(value);
        }
        if ((SecretValues.mixesLettersAndDigits(value)
                        && !value.startsWith("%")
                        && (ends || !VARIABLE.matcher(value).matches()))
                || (ends && DIGITS.matcher(value).matches())) {
            return true;
        }
        if (!SecretValues.isUnexpectedWord(value)
                || SecretLabels.isRemark(value)
                || value.contains("%")
                || VARIABLE.matcher(value).matches()) {
            return false;
        }
        return part.type() == Type.QUOTED ? ends || index == 1 : ends && isOutOfPlace(index);
    }

    /**
     * Whether a plain word is more likely the password than a part of the sentence. That is so if it is in Latin
     * letters while the language is not, if it stands alone after a sign such as ":", or if it is a long word that does
     * not look like an adjective.
     */
    private boolean isOutOfPlace(int index) {
        String word = parts.get(index).text().replace("!", "");
        boolean ascii = word.chars().allMatch(c -> c < 128);
        if (ascii && language.stems().get(0).charAt(0) >= FIRST_NON_LATIN) {
            return true;
        }
        if (isSign(index - 1)) {
            return index == parts.size() - 1
                    && word.chars().allMatch(c -> c < FIRST_UNSPACED)
                    && (index <= 2 || isPreposition(0));
        }
        return word.length() >= SHORTEST_PLAIN_WORD
                && word.chars().allMatch(c -> c < FIRST_NON_LATIN)
                && !isPreposition(index - 1)
                && (Character.isUpperCase(word.charAt(0))
                        || (ascii && SecretValues.isUnlikeAWord(word))
                        || !language.adjectives().matcher(word).matches());
    }

    private boolean isPreposition(int index) {
        return index >= 0 && PREPOSITIONS.contains(parts.get(index).text().toLowerCase(Locale.ROOT));
    }

    /** Whether a word is probably the password, although no sign or verb comes directly before it. */
    private boolean isLikelyValue(int index, boolean afterLink) {
        String value = parts.get(index).text();
        if (isPreposition(index - 1)) {
            return !english && SecretValues.isClearlyPassword(value);
        }
        boolean nearEnd = parts.size() - index <= 3 || endsClause(parts.get(index));
        return english
                ? afterLink && nearEnd && SecretValues.isWordAndNumber(value)
                : SecretValues.isClearlyPassword(value)
                        || (nearEnd && SecretValues.isWordAndNumber(value))
                        || (afterLink
                                && endsClause(parts.get(index))
                                && SecretValues.mixesLettersAndDigits(value)
                                && isLinkingWord(index - 2));
    }

    /** Finds a password that comes before its label, as in "VALUE ist das Passwort". */
    private @Nullable SecretMatch valueBeforeLabel(int label) {
        int from = Math.max(0, label - SEARCH_CHARS / 2);
        String[] words = text.substring(from, label).split(" ", -1);
        for (int i = words.length - 2; i > (from == 0 ? 0 : 1) && i >= words.length - 4; i--) {
            String value = words[i - 1].substring(words[i - 1].lastIndexOf('\n') + 1);
            if (language.links().contains(words[i])
                    && (SecretValues.isClearlyPassword(value) || SecretValues.isWordAndNumber(value))) {
                int start = text.lastIndexOf(value, label);
                return new SecretMatch(start, start + value.length(), "password");
            }
        }
        return null;
    }

    private boolean holdsCandidate(int from) {
        return parts.stream()
                .skip(from)
                .limit(2)
                .anyMatch(part -> part.type() == Type.QUOTED
                        || SecretValues.mixesLettersAndDigits(part.text())
                        || part.text().startsWith(Placeholder.OPENING));
    }

    private boolean endsClause(Part part) {
        return CLAUSE_END.matcher(text).region(part.end(), text.length()).lookingAt();
    }

    private boolean isSign(int index) {
        return index >= 0 && index < parts.size() && parts.get(index).type() == Type.SIGN;
    }

    private boolean isLinkingWord(int index) {
        if (index < 0 || index >= parts.size()) {
            return false;
        }
        String word = parts.get(index).text().toLowerCase(Locale.ROOT);
        return language.links().stream()
                .anyMatch(link -> link.charAt(0) >= FIRST_UNSPACED ? word.endsWith(link) : word.equals(link));
    }
}
