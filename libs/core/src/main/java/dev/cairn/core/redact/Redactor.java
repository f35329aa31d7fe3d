package dev.cairn.core.redact;

import dev.cairn.core.text.CleanText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces secrets with {@code [REDACTED:<kind>]}. */
public final class Redactor {
    private static final Pattern KEY = Pattern.compile("\\b(?:sk-|ghp_|AKIA)[\\w-]{16,}+");
    private static final Pattern EMAIL =
            Pattern.compile("(?<![\\w.+-])(?!git@)[\\w.+-]{1,64}+@[\\w-]{1,63}+\\.[a-z.]{2,63}+");

    private final boolean emails;

    public Redactor(boolean emails) {
        this.emails = emails;
    }

    public Redacted redact(String text) {
        Redacted keys = replace(new Redacted(CleanText.of(text), 0), KEY, "api_key");
        return emails ? replace(keys, EMAIL, "email") : keys;
    }

    private static Redacted replace(Redacted before, Pattern pattern, String kind) {
        Matcher matcher = pattern.matcher(before.text());
        int found = (int) matcher.results().count();
        return new Redacted(matcher.replaceAll("[REDACTED:" + kind + "]"), before.count() + found);
    }
}
