package dev.cairn.core.redact;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds secrets whose label and value are in separate fields, as in {@code name: DB_PASSWORD, value: …}. It reads YAML,
 * JSON, XML and function calls.
 */
final class NameValueFieldRules {
    /** The value is looked for within this many characters on either side of the name. */
    private static final int SEARCH_CHARS = 300;

    private static final String QUOTE = "(?:\\\\?[\"'])?+";
    private static final String NAME = "(?<name>[\\p{L}\\w./:-]{2,100}+(?: \\p{L}{2,20}+){0,2}?)";

    /**
     * Matches a field called "value" or similar. Its group {@code edge} instead matches the start or end of the
     * enclosing object or element, where the search for a value stops.
     */
    private static final Pattern VALUE_OR_EDGE = Pattern.compile(
            "<(?i:value|string)>\\s{0,40}+(?:<!\\[CDATA\\[)?(?<element>[^<\\n]{1,256}?)(?:]]>)?\\s{0,40}+</"
                    + "|(?i:value|(?<![a-z])(?:val|default|wert|valor|valeur)|значение)" + QUOTE
                    + " {0,16}+[:=] {0,16}+(?:[|>]-?\\s{1,40}+)?" + "(?:(?<word>[\\w-]*+[\\p{L}&&[^a-zA-Z]][^\\s,}]*+)|"
                    + LabelledValue.PATTERN + ")"
                    + "|(?<edge>[{}]|/>|[\"']>\\s{0,40}+<(?!(?i:value)>)|(?<=>)\\s{0,40}+</|(?:\\n|\\\\n) {0,40}+(?:- |\\r?\\n))");

    private static final Pattern EXPRESSION = Pattern.compile(
            "(?i:true|false|null|none)|[\"'\\[(].*|![A-Z][A-Za-z]++|(?:var|local|data|process|os)\\..*");
    private static final Pattern CONTENT = Pattern.compile("[\"']>(?<value>[^<\\s]{1,256}+)</");

    static final List<SecretRule> RULES = List.of(
            SecretRule.of(
                    "name|key|label|field|id|variable|parameter",
                    "(?i)(?:name|key|label|field|(?<![a-z])id|variable|parameter)" + QUOTE
                            + "(?: {0,16}+[:=>] {0,16}+|(?<=variable) )" + QUOTE + NAME
                            + "(?=[\"'\\\\<,}\\r\\n]| [#v]| *+$)(?:\" \\{)?",
                    NameValueFieldRules::inRecord),
            SecretRule.of(
                    "<",
                    "<(?<name>[\\p{L}\\w:.-]{3,60}+)(?: [^<>\\n]{1,100}+)?>(?:<!\\[CDATA\\[)?(?<value>[^<\\n]{1,256}?)(?:]]>)?</\\k<name>>",
                    (text, match) -> secret(match.group("name"), match, "value")),
            SecretRule.of(
                    "(\"|('",
                    "\\([\"']" + NAME + "[\"'], ?[\"'](?<value>[^\"'\\s]{1,256}+)[\"']\\)",
                    (text, match) -> SecretValues.mixesLettersAndDigits(match.group("value"))
                            ? secret(match.group("name"), match, "value")
                            : null));

    private NameValueFieldRules() {}

    private static @Nullable SecretMatch inRecord(String text, Matcher match) {
        String name = match.group("name");
        if (SecretLabels.kindOf(name) == null) {
            return null;
        }
        Matcher content = CONTENT.matcher(text).region(match.end(), text.length());
        if (content.lookingAt()) {
            return content.group("value").matches("\\p{Lu}\\p{Ll}+") ? null : secret(name, content, "value");
        }
        Matcher next =
                VALUE_OR_EDGE.matcher(text).region(match.end(), Math.min(text.length(), match.end() + SEARCH_CHARS));
        String field = text.substring(match.start(), match.start("name"));
        if (next.find()
                && next.start("edge") < 0
                && (field.endsWith(">")
                        || !text.substring(match.end(), next.start()).contains(field))) {
            return value(name, text, next);
        }
        SecretMatch earlier = null;
        next.region(Math.max(0, match.start() - SEARCH_CHARS), match.start());
        while (next.find()) {
            earlier = next.start("edge") < 0 ? value(name, text, next) : null;
        }
        return earlier;
    }

    private static @Nullable SecretMatch value(String name, String text, Matcher field) {
        if (field.start("element") >= 0) {
            return secret(name, field, "element");
        }
        if (field.start("word") >= 0) {
            return secret(name, field, "word");
        }
        LabelledValue value = LabelledValue.in(text, field);
        return secret(name, value.text(), value.start());
    }

    private static @Nullable SecretMatch secret(String name, Matcher match, String group) {
        return secret(name, match.group(group), match.start(group));
    }

    private static @Nullable SecretMatch secret(String name, String value, int start) {
        String kind = SecretLabels.kindOf(name);
        boolean secret = kind != null
                && AssignmentRules.isLiteral(value)
                && !EXPRESSION.matcher(value).matches()
                && (!name.matches("(?i)token|.*auth") || SecretValues.isCredential(value))
                && !(SecretLabels.isRemark(value) && Character.isUpperCase(value.charAt(0)));
        return kind != null && secret ? new SecretMatch(start, start + value.length(), kind) : null;
    }
}
