package dev.cairn.domain.distillation;

import java.util.regex.Pattern;

/** Makes one pattern of English alternatives, which match as whole words, and Chinese ones, which match anywhere. */
final class PhrasePattern {
    private PhrasePattern() {}

    static Pattern of(String english, String chinese) {
        return Pattern.compile("(?<![a-z])(?:" + english + ")(?![a-z])|" + chinese, Pattern.CASE_INSENSITIVE);
    }
}
