package dev.cairn.core.redact;

import java.util.List;
import java.util.regex.Pattern;

/** Finds secrets that have a recognizable format: private keys, JWTs and the tokens of well-known providers. */
final class TokenFormatRules {
    private static final String PEM_LABEL = "[A-Z0-9 ]{0,40}PRIVATE KEY(?: BLOCK)?";

    /** Matches a line break in a key, also as written in a JSON string, a quoted email or concatenated source code. */
    private static final String BREAK = "(?:[\\s>\"',]|\\\\{1,2}[rn]){1,40}+";

    private static final String KEY_LINES =
            "(?:" + BREAK + "(?:Proc-Type|DEK-Info|Version|Comment): [^\\r\\n\\\\]{1,80}+){0,4}+" + "(?:(?:" + BREAK
                    + ")?[A-Za-z0-9+/=]{16,}+)++(?:\\r?\\n[A-Za-z0-9+/=]{1,15}+(?![^\\r\\n]))?";

    /** Matches ordinary words between the BEGIN and END markers, where someone only explains the format. */
    private static final Pattern EXPLAINED_PEM =
            Pattern.compile("-----[^-]++-----[`'\"]?(?:[ ,]{1,2}[a-z]{1,12}){1,20} [`'\"]?-----END.*");

    /**
     * Matches lower-case words joined by hyphens or underscores. That is the name of a branch or a package, say, and
     * not a token.
     */
    private static final Pattern SLUG = Pattern.compile("(?:(?:[a-z]{1,15}+\\d{0,2}+|\\d{1,4}+)(?:[-_]|$))++");

    static final List<SecretRule> RULES = List.of(
            SecretRule.value(
                    "pem_private_key",
                    "-----begin",
                    "(?<value>-----BEGIN " + PEM_LABEL + "-----(?:(?:[^-]++|-(?!----))*+-----END " + PEM_LABEL
                            + "-----|" + KEY_LINES + "))",
                    value -> !EXPLAINED_PEM.matcher(value).matches()),
            SecretRule.value("pem_private_key", "private-lines:", "Private-Lines: \\d{1,3}(?<value>" + KEY_LINES + ")"),
            token("pem_private_key", "age-secret-key-", "AGE-SECRET-KEY-1[A-Z0-9]{40,}+"),
            token(
                    "jwt",
                    "eyj",
                    "(?<![\\w-]{4}[-_])eyJ[\\w-]{5,}+={0,2}\\.(?:eyJ[\\w-]++|[\\w-]*+(?=={0,2}\\.[\\w-]))(?:={0,2}\\.[\\w-]++){0,3}"),
            token("aws_access_key", "akia|asia|abia|acca", "(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16,}+"),
            token("sk_key", "sk-", "sk-[\\w-]{16,}+"),
            token("stripe_key", "sk_|rk_|whsec_", "(?:[sr]k_(?:live|test|prod)|whsec)_[A-Za-z0-9]{10,}+"),
            token("github_token", "ghp_|gho_|ghu_|ghs_|ghr_|github_pat_", "(?:gh[pousr]|github_pat)_\\w{16,}+"),
            token(
                    "gitlab_token",
                    "glpat-|gldt-|glrt-|glptt-|glcbt-",
                    "gl[a-z]{2,3}-[\\w-]{16,}+(?:\\.[\\w-]{2,}+){0,2}"),
            SecretRule.value("slack_token", "xox|xapp-", "(?<value>(?:xox[abceoprs]|xapp)-[A-Za-z0-9-]{10,}+)"),
            token("google_key", "aiza|gocspx-|ya29.", "(?:AIza|GOCSPX-|ya29\\.(?:[a-z]\\.)?)[\\w-]{20,}+"),
            token("api_key", "sg.", "SG\\.[\\w-]{16,64}+\\.[\\w-]{16,}+"),
            token("api_key", "pypi-", "pypi-Ag[\\w-]{20,}+"),
            token("api_key", "ltai|akid", "(?:LTAI|AKID)[A-Za-z0-9]{12,}+"),
            token("api_key", "sk|key-|dapi", "(?:SK|key-|dapi)[0-9a-f]{32}(?![A-Za-z0-9])"),
            token(
                    "api_key",
                    "hvs.|hvb.|dp.pt.|dp.st.|atatt|pmak-",
                    "(?:hv[sb]\\.|dp\\.[ps]t\\.|ATATT|PMAK-)[\\w=-]{24,}+"),
            prefixed(
                    "hf_|npm_|gsk_|r8_|xai-|pplx-|tvly-|sbp_|ntn_|secret_|lin_api_|shpat_|shpss_|shpca_|shppa_|dop_v1_|doo_v1_"),
            prefixedWithDashes(
                    "dckr_pat_|glsa_|sntrys_|sntryu_|nvapi-|pcsk_|lsv2_pt_|lsv2_sk_|figd_|sq0atp-|sq0csp-|tskey-|cairn_"),
            SecretRule.value("api_key", ":aa", "(?<=\\d{8}):(?<value>AA[\\w-]{30,}+)"),
            SecretRule.value(
                    "webhook",
                    "hooks.slack.com/|discord.com/api/|discordapp.com/api/|/bot/v2/hook/",
                    "(?:hooks\\.slack\\.com/[a-z]{1,12}|discord(?:app)?\\.com/api/webhooks|/bot/v2/hook)/(?<value>[\\w/-]{20,}+)"));

    private TokenFormatRules() {}

    private static boolean isRandom(String value) {
        return !SLUG.matcher(value).matches() && !SecretValues.isCompoundName(value);
    }

    private static SecretRule token(String kind, String anchors, String shape) {
        return SecretRule.value(
                kind, anchors, SecretRule.WORD_START + "(?<value>" + shape + ")", TokenFormatRules::isRandom);
    }

    /**
     * Creates a rule for API keys that start with one of these prefixes. The prefixes also start ordinary identifiers,
     * so a long run of letters and digits must follow.
     */
    private static SecretRule prefixed(String prefixes) {
        return SecretRule.value(
                "api_key", prefixes, SecretRule.WORD_START + "(?<value>(?:" + prefixes + ")[A-Za-z0-9]{28,}+)");
    }

    private static SecretRule prefixedWithDashes(String prefixes) {
        return token("api_key", prefixes, "(?:" + prefixes + ")[\\w-]{22,}+");
    }
}
