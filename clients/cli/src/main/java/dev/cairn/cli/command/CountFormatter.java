package dev.cairn.cli.command;

/** Formats a count with a singular or plural noun. */
public final class CountFormatter {
    private CountFormatter() {}

    /** Pluralises a regular noun, such as "turn" or "memory". A noun that ends in "s" is left unchanged. */
    public static String of(long number, String noun) {
        return number + " "
                + (number == 1 || noun.endsWith("s") ? noun : noun.replaceFirst("(?<![aeiou])y$", "ie") + "s");
    }
}
