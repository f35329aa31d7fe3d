package dev.cairn.core.gate;

import java.text.Normalizer;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells a restatement from a near miss. */
public final class Differences {
    private static final Pattern SPACE = Pattern.compile("\\s+");

    private Differences() {}

    public static String canonical(String text) {
        String folded = Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
        return SPACE.matcher(folded).replaceAll(" ").strip().replaceFirst("[.!。]$", "");
    }

    public static Set<Difference> between(String a, String b) {
        return canonical(a).equals(canonical(b)) ? EnumSet.noneOf(Difference.class) : EnumSet.of(Difference.WORDING);
    }

    public static double overlap(String a, String b) {
        Set<String> left = SPACE.splitAsStream(canonical(a)).collect(Collectors.toSet());
        Set<String> right = SPACE.splitAsStream(canonical(b)).collect(Collectors.toSet());
        return 2.0 * left.stream().filter(right::contains).count() / Math.max(1, left.size() + right.size());
    }
}
