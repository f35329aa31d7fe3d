package dev.cairn.core.compare;

import java.util.List;
import java.util.regex.Pattern;

/** Expands a text's contractions and removes filler words such as "actually", before the text is compared. */
final class WordingNormalizer {
    private record Rewrite(Pattern pattern, String replacement) {
        Rewrite(String regex, String replacement) {
            this(Pattern.compile(regex), replacement);
        }
    }

    /**
     * The replacements, which are applied in order. "Just", "simply" and "really" are not removed as fillers, because
     * they carry meaning in "just two" and "not really".
     */
    private static final List<Rewrite> REWRITES = List.of(
            new Rewrite(
                    "(?i)\\b(?:do|does)(?: not|n't)\\b|\\b(can)(?:not|'t)\\b|\\b(is|are|was|were|did|has|have|had|should|must|would|could|need|might)n't\\b",
                    "$1$2 not"),
            new Rewrite("(?i)\\bwon't\\b", "will not"),
            new Rewrite("(?i)\\b(?:ai|sha|ought)n't\\b", "not"),
            new Rewrite("(?i)\\b(?:(it|that|there|he|she)'s|(we|you|they)'re)\\b", "$1$2 is"),
            new Rewrite("(?i)\\b(i)'m\\b", "$1 am"),
            new Rewrite("(?i)\\b(i|we|you|they)'ve\\b", "$1 have"),
            new Rewrite("(?i)\\b(i|we|you|they|it|he|she)'ll\\b", "$1 will"),
            new Rewrite(
                    "(?i)^(?:(?:by the way|in fact|of course|also),|(?:actually|basically|currently|please)[, ])", ""),
            new Rewrite("(?<=[ ,])(?:actually|basically|currently)(?=[ ,]|$)|,please$", ""),
            new Rewrite("^(?:顺便说一下|另外),|其实(?![现例际体施验])|(?<!真)正在|(?<![项题节条科栏])目前|(?<=\\p{IsHan})[啊呀哦]$", ""),
            new Rewrite("咱们", "我们"),
            new Rewrite("以及", "和"),
            new Rewrite("采用", "使用"),
            new Rewrite("(?<![因认作成改])为(?=[\\w.]++$)", "是"));

    private WordingNormalizer() {}

    static String of(String text) {
        String plain = CanonicalText.keepingCase(text);
        for (Rewrite rewrite : REWRITES) {
            plain = rewrite.pattern().matcher(plain).replaceAll(rewrite.replacement());
        }
        return plain;
    }
}
