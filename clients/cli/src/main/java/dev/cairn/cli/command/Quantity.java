package dev.cairn.cli.command;

/** Formats a count with a singular or plural noun. */
public final class Quantity {
    private Quantity() {}

    /** The noun is regular, such as "turn" or "memory". One that is plural already, such as "settings", stays. */
    public static String of(long number, String noun) {
        return number + " "
                + (number == 1 || noun.endsWith("s") ? noun : noun.replaceFirst("(?<![aeiou])y$", "ie") + "s");
    }
}
