package dev.cairn.core.redact;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/** Finds credentials in HTTP headers, cookies, signed URLs, SQL statements and command-line options. */
final class ProtocolCredentialRules {
    private static final String CREDENTIAL = "(?<value>[\\w~+/=-]++(?:[.:|][\\w~+/=-]++)*+)";
    private static final String COOKIE_PAIR =
            "[\\w.%-]{1,80}+=(?:\"[^\"\\s;]{1,4096}+\"|[!#-&*-+\\--:=?-\\[\\]-_a-~]++)";
    private static final String ARGUMENT =
            "[\"']?(?<value>(?<=\")[^\"\\n]{1,256}+|(?<=')[^'\\n]{1,256}+|[!#-&(-_a-~]++)";

    private static final Pattern USER_AND_PASSWORD = Pattern.compile("[ -9;-~]*+:[ -~]*+");
    private static final Pattern OWNER_IDS = Pattern.compile("\\d{1,5}|root");

    static final List<SecretRule> RULES = List.of(
            SecretRule.value(
                    "bearer_token",
                    "bearer",
                    SecretRule.WORD_START + "(?i:bearer)(?::? {1,4}|%20)" + CREDENTIAL,
                    SecretValues::isToken),
            SecretRule.value(
                    "basic_auth",
                    "basic ",
                    "(?i:basic) {1,4}(?<value>[A-Za-z0-9+/]{4,}+={0,2})",
                    ProtocolCredentialRules::encodesUserAndPassword),
            SecretRule.value(
                    "bearer_token",
                    "authorization",
                    "(?i)authorization\\\\?[\"']?\\s{0,4}[:=]\\s{0,4}\\\\?[\"']?(?:(?:bearer|token|bot|apikey|api-key|key|ssws|oauth|ntlm|negotiate) {1,4})?+"
                            + CREDENTIAL,
                    ProtocolCredentialRules::isHeaderValue),
            SecretRule.value(
                    "basic_auth",
                    "authorization",
                    "(?i)authorization\\\\?[\"']?\\s{0,4}[:=]\\s{0,4}\\\\?[\"']?basic {1,4}" + CREDENTIAL,
                    value -> SecretValues.isToken(value) || encodesUserAndPassword(value)),
            SecretRule.value(
                    "cookie",
                    "cookie",
                    "(?i)cookies?(?:\\\\?[\"']?\\s{0,4}[:=：]\\s{0,4}\\\\?[\"']?| [\"']| is | ?[是为] ?)(?<value>"
                            + COOKIE_PAIR + "(?:; ?" + COOKIE_PAIR + ")*+)",
                    value -> !SecretValues.isVariableOrMask(value.substring(value.indexOf('=') + 1))
                            || value.contains(";")),
            SecretRule.value(
                    "cookie",
                    "sessionid=|sessid=|connect.sid=",
                    "(?i)(?:sessionid|sessid|connect\\.sid)=(?<value>[\\w%+/=-]{12,}+(?:\\.[\\w%+/=-]++)*+)",
                    SecretValues::isToken),
            SecretRule.value(
                    "api_key",
                    "sig=|signature=",
                    "(?i)(?<=[?&]|[?&]x-amz-|[?&]x-goog-)sig(?:nature)?=(?<value>[\\w%+/=-]{20,}+)",
                    SecretValues::isToken),
            SecretRule.value(
                    "password",
                    "-u |--user",
                    "(?<![\\w-])(?:-u|--user)[ =][\"']?[\\w.@-]{1,64}+:(?<value>[!#-&(-.0-_a-~][!#-&(-_a-~]*+)",
                    value -> !OWNER_IDS.matcher(value).matches() && !SecretValues.isVariableOrMask(value)),
            SecretRule.value(
                    "password",
                    "mysql|mariadb",
                    "(?:mysql|mariadb)[a-z]{0,8}+(?: [^\\s|;&]{1,64}+){0,8}? -p" + ARGUMENT,
                    value -> !SecretValues.isVariableOrMask(value)),
            SecretRule.value(
                    "password",
                    "sshpass |redis-cli |docker login ",
                    "(?:sshpass -p ?|redis-cli(?: [^\\s|;&]{1,64}+){0,8}? -a |docker login(?: [^\\s|;&]{1,64}+){0,8}? -p )"
                            + ARGUMENT,
                    value -> !SecretValues.isVariableOrMask(value)),
            SecretRule.value(
                    "password",
                    "--pass|--token|--api-key|--secret|--client-secret",
                    "--(?:password|passphrase|token|api-key|secret|client-secret) (?!-)" + ARGUMENT,
                    SecretValues::isUnlikeAWord),
            SecretRule.value(
                    "password",
                    "identified by",
                    "(?i)identified by ['\"](?<value>[^'\"\\n]{1,256}+)['\"]",
                    value -> !SecretValues.isVariableOrMask(value)));

    private ProtocolCredentialRules() {}

    /** An Authorization header almost always holds a secret, so only a plain word or a variable is left unredacted. */
    private static boolean isHeaderValue(String value) {
        boolean compound = value.chars().filter(c -> c == '-' || c == '.').count() >= 2 && !value.contains("headers");
        return SecretValues.isToken(value)
                || ((compound || (SecretValues.hasLetterAndDigit(value) && !SecretValues.isHarmless(value)))
                        && !SecretValues.isVariableOrMask(value));
    }

    private static boolean encodesUserAndPassword(String value) {
        try {
            String decoded = new String(Base64.getDecoder().decode(value), StandardCharsets.ISO_8859_1);
            return value.length() >= 8 && USER_AND_PASSWORD.matcher(decoded).matches();
        } catch (IllegalArgumentException notBase64) {
            return false;
        }
    }
}
