package dev.cairn.core.redact;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.text.CleanText;
import java.util.ArrayList;
import java.util.List;

/** Replaces secrets with {@code [REDACTED:<kind>]}. It takes time linear in the text, and is thread-safe. */
public final class Redactor {
    /**
     * A replacement can uncover another secret, as in "the password for ADDRESS is VALUE", so the text is scanned until
     * nothing changes. Real text needs at most three passes. This limit keeps the time linear for crafted input.
     */
    private static final int MAX_PASSES = 8;

    private static final SecretScanner WITH_EMAILS = scanner(List.of(EmailAddressRule.RULE));
    private static final SecretScanner WITHOUT_EMAILS = scanner(List.of());

    private final SecretScanner scanner;

    /** Email addresses are redacted only if {@code emails} is set. */
    public Redactor(boolean emails) {
        this.scanner = emails ? WITH_EMAILS : WITHOUT_EMAILS;
    }

    /** Returns a redactor that keeps email addresses, because someone who writes one into a memory wants it kept. */
    public Redactor keepingEmails() {
        return new Redactor(false);
    }

    /** Cleans the text as {@link CleanText} does, then redacts it. Redacting the result changes nothing. */
    public Redacted redact(String text) {
        String current = CleanText.of(text);
        int count = 0;
        for (int pass = 0; pass < MAX_PASSES; pass++) {
            List<SecretMatch> inTables = TableSecretScanner.scan(current);
            List<SecretMatch> secrets = inTables.isEmpty() ? scanner.scan(current) : inTables;
            if (secrets.isEmpty()) {
                break;
            }
            count += secrets.size();
            secrets.forEach(secret -> RedactionCounter.add(secret.kind()));
            current = replace(current, secrets);
        }
        return new Redacted(current, count);
    }

    /**
     * Returns the name that decides whether a JSON field holds a secret. Normally that is the field's own name. For the
     * field {@code value} in an object like <code>{"name": "DB_PASSWORD", "value": "…"}</code>, it is the secret's name
     * from {@code name} or {@code key}.
     */
    public static String labelOf(JsonNode object, String field) {
        String given = object.path("name").asText(object.path("key").asText(""));
        return field.equals("value") && SecretLabels.kindOf(given) != null ? given : field;
    }

    /** Removes the placeholders from redacted text, to show how much content is left. */
    public static String withoutPlaceholders(String text) {
        return Placeholder.removeAll(text);
    }

    private static String replace(String text, List<SecretMatch> secrets) {
        StringBuilder result = new StringBuilder(text.length());
        int copied = 0;
        for (SecretMatch secret : secrets) {
            result.append(text, copied, secret.start()).append(Placeholder.of(secret.kind()));
            copied = secret.end();
        }
        return result.append(text, copied, text.length()).toString();
    }

    private static SecretScanner scanner(List<SecretRule> optional) {
        List<SecretRule> rules = new ArrayList<>(TokenFormatRules.RULES);
        rules.addAll(UrlPasswordRules.RULES);
        rules.addAll(ProtocolCredentialRules.RULES);
        rules.addAll(NameValueFieldRules.RULES);
        rules.addAll(AssignmentRules.RULES);
        rules.addAll(ProseSecretRules.RULES);
        rules.addAll(PasswordSentenceParser.RULES);
        rules.addAll(NearbySecretRules.RULES);
        rules.addAll(optional);
        return new SecretScanner(rules);
    }
}
