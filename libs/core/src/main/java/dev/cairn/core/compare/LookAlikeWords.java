package dev.cairn.core.compare;

/**
 * Compares the spelling of two words, to recognize those that look alike but mean different things. It uses no
 * dictionary, so it works in any language.
 */
public final class LookAlikeWords {
    private static final int SHORTEST_STEM = 4;
    private static final int LONGEST_PREFIX = 4;
    private static final int LONGEST_INFIX = 2;

    private LookAlikeWords() {}

    /**
     * Whether one word adds a prefix or infix to the other: "möglich" and "unmöglich", "kullanıyor" and "kullanmıyor".
     */
    static boolean differByAffix(String a, String b) {
        int shorter = Math.min(a.length(), b.length());
        int added = Math.abs(a.length() - b.length());
        int start = sharedStart(a, b);
        int end = sharedEnd(a, b);
        boolean prefix = end == shorter && added <= LONGEST_PREFIX;
        boolean infix = start >= SHORTEST_STEM && start < shorter && end > 1 && added <= LONGEST_INFIX;
        return shorter >= SHORTEST_STEM && added > 0 && (prefix || (infix && start + end >= shorter));
    }

    /** Whether one letter is added, dropped or replaced, as in "npm" and "pnpm", or "http" and "https". */
    public static boolean differByOneLetter(String a, String b) {
        return !a.equals(b)
                && Math.abs(a.length() - b.length()) <= 1
                && sharedStart(a, b) + sharedEnd(a, b) >= Math.max(a.length(), b.length()) - 1;
    }

    /** Whether the two are the same word, apart from their endings. */
    public static boolean shareStem(String a, String b) {
        return a.equals(b) || sharedStart(a, b) >= Math.max(SHORTEST_STEM, Math.min(a.length(), b.length()) - 3);
    }

    private static int sharedStart(String a, String b) {
        int shared = 0;
        while (shared < Math.min(a.length(), b.length()) && a.charAt(shared) == b.charAt(shared)) {
            shared++;
        }
        return shared;
    }

    private static int sharedEnd(String a, String b) {
        return sharedStart(
                new StringBuilder(a).reverse().toString(),
                new StringBuilder(b).reverse().toString());
    }
}
