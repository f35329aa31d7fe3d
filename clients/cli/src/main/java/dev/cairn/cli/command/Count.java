package dev.cairn.cli.command;

/** A number with its noun, for a sentence. */
public final class Count {
    private Count() {}

    /** The noun is singular, and regular: "turn", or "memory". */
    public static String of(long number, String noun) {
        if (number == 1) {
            return "1 " + noun;
        }
        return number + " "
                + (noun.endsWith("ry") || noun.endsWith("py") ? noun.replaceFirst("y$", "ies") : noun + "s");
    }
}
