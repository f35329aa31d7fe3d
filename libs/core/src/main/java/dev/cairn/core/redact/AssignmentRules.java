package dev.cairn.core.redact;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds secrets assigned to a name such as "password" in code, JSON, YAML, a query string or an environment file. */
final class AssignmentRules {
    private static final String SUFFIX =
            "(?:[_-]?(?:key|base|value|prod|production|staging|dev|test|old|new|\\d{1,2})){0,2}+";
    private static final String TYPE = "(?:: ?(?:str|string|&str|SecretStr) ?(?==))?";
    private static final String ASSIGNED = SUFFIX + "(?<closing>\\\\?[\"']]?|\\*\\*|`)?+" + TYPE
            + "(?<sign>[ \\t]{0,16}+(?::=|=>|=(?!=)|:(?!:)|：)(?:\\*\\*(?= ))?[ \\t]{0,16}+)(?:[bu](?=[\"']))?"
            + LabelledValue.PATTERN;

    private static final String KEY_OWNERS =
            "api|access|private|secret|signing|encryption|master|license|account|app|auth|client|subscription|admin|service";

    /** Matches a message or a form's label, as in {@code password: "Password is required"}, which is not a secret. */
    private static final Pattern MESSAGE = Pattern.compile(
            "(?i)(?=.* ).*\\b(?:password|token|key|secret|must|required|invalid|please)\\b.*|[ +,)].*|.*密码.*");

    private static final Pattern NAMES_A_SECRET =
            Pattern.compile("(?i).*(?:pass|pwd?\\b|secret|token|key|hash|cred|input|value).*");
    private static final Pattern UNNAMED_KEY =
            Pattern.compile("[0-9a-f]{32}|(?=.*[A-Z])(?=.*[a-z])(?=.*\\d.*\\d)[A-Za-z0-9+/]{32,}+={0,2}");

    static final List<SecretRule> RULES = List.of(
            SecretRule.of(
                    "pass|pwd",
                    "(?i)(?:pass(?:word|wd|phrase|code)|pwd|(?<=[a-z]_)pass)" + ASSIGNED,
                    (text, match) -> humanChosenSecret(text, match, "password")),
            SecretRule.of(
                    "secret",
                    "(?i)(?:(?<=[a-z_.-])secret|secret(?=[_-]?key|[\"']| ?=|: \\S{10}))" + ASSIGNED,
                    (text, match) -> humanChosenSecret(text, match, "secret")),
            SecretRule.of(
                    "key",
                    "(?i)(?<=(?:" + KEY_OWNERS + ")[_ -]?)key" + ASSIGNED,
                    (text, match) -> generatedSecret(text, match, "api_key")),
            SecretRule.of(
                    "token|secret|credential|auth|pass|pw",
                    "(?i)(?:token|secret|credentials?|(?<![a-z])(?:auth|pass|pw))" + ASSIGNED,
                    (text, match) -> generatedSecret(text, match, "secret")),
            SecretRule.of(
                    "key",
                    "(?i)(?<![a-z]|(?:cache|public|idempotency|primary|partition)[_ -])key" + ASSIGNED,
                    AssignmentRules::unnamedKey));

    private AssignmentRules() {}

    /**
     * Returns the assigned value if it is a secret, or else null. This is for names such as "password", whose value a
     * person may have chosen, so even a plain word can be the secret.
     */
    private static @Nullable SecretMatch humanChosenSecret(String text, Matcher match, String kind) {
        LabelledValue value = LabelledValue.in(text, match);
        if (value.quoted()) {
            return isLiteral(value.text()) ? value.as(kind) : null;
        }
        if (SecretValues.isUnlikeAWord(value.word())) {
            return value.as(kind);
        }
        if (isEnvironmentLine(text, match)) {
            return isEnvironmentValue(value.text()) ? value.as(kind) : null;
        }
        boolean variable = SecretValues.isIdentifier(value.text())
                && NAMES_A_SECRET.matcher(value.text()).matches();
        boolean standsAlone = match.group("sign").equals("=") || value.endsClause(text);
        return !variable && standsAlone && SecretValues.isUnexpectedWord(value.word()) ? value.as(kind) : null;
    }

    /**
     * Returns the assigned value if it is a secret, or else null. This is for names such as "token", which also label
     * harmless things, as in a lexer. So the value must look generated, unless the name is clearly that of an API key
     * or an environment variable.
     */
    private static @Nullable SecretMatch generatedSecret(String text, Matcher match, String kind) {
        LabelledValue value = LabelledValue.in(text, match);
        if (value.namesAnotherToken(text, match) && !isEnvironmentLine(text, match)) {
            return null;
        }
        boolean token =
                SecretValues.isToken(value.text()) && value.text().chars().allMatch(c -> c > ' ' && c < 127);
        boolean literal = value.quoted()
                ? isLiteral(value.text())
                : isEnvironmentLine(text, match) && isEnvironmentValue(value.text());
        boolean unbroken = match.group("sign").equals("=")
                && value.text().length() >= 12
                && value.text().chars().allMatch(Character::isLowerCase);
        boolean surelyNamed = kind.equals("api_key") || isEnvironmentLine(text, match);
        return token
                        || unbroken
                        || (literal
                                && surelyNamed
                                && value.text().length() >= 6
                                && !value.text().contains(" "))
                ? value.as(kind)
                : null;
    }

    private static @Nullable SecretMatch unnamedKey(String text, Matcher match) {
        LabelledValue value = LabelledValue.in(text, match);
        return value.text().length() <= 128
                        && UNNAMED_KEY.matcher(value.text()).matches()
                        && !SecretValues.isPathOrUrl(value.text())
                ? value.as("api_key")
                : null;
    }

    static boolean isLiteral(String quoted) {
        return quoted.length() >= SecretValues.SHORTEST_PASSWORD - 1
                && !SecretValues.isVariableOrMask(quoted)
                && !SecretValues.isPathOrUrl(quoted)
                && !quoted.equalsIgnoreCase("string")
                && !MESSAGE.matcher(quoted).matches();
    }

    /**
     * Whether the assignment has the form {@code NAME=value}, as in an environment file. A bare word there is a literal
     * value, and not a variable as it would be in code.
     */
    private static boolean isEnvironmentLine(String text, Matcher match) {
        return match.group("sign").equals("=") && Character.isUpperCase(text.charAt(match.start() + 1));
    }

    private static boolean isEnvironmentValue(String value) {
        return value.length() >= SecretValues.SHORTEST_PASSWORD && !SecretValues.isHarmless(value);
    }
}
