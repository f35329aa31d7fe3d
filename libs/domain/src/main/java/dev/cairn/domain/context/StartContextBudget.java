package dev.cairn.domain.context;

import java.nio.charset.StandardCharsets;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * Joins the blocks of the session-start context within a character limit and a byte limit. Chinese text reaches the
 * byte limit first.
 */
final class StartContextBudget {
    private static final String GAP = "\n\n";

    private final StringBuilder text = new StringBuilder();
    private int bytes;
    private int chars;

    StartContextBudget(int maxBytes, int maxChars) {
        bytes = maxBytes;
        chars = Math.min(maxChars, maxBytes);
    }

    int chars() {
        return Math.max(0, chars);
    }

    /** Returns the share of the remaining room that the block would take. */
    double shareOf(String block) {
        return Math.max(
                (block.length() + GAP.length()) / (chars() + 1.0), bytes(block + GAP) / (Math.max(0, bytes) + 1.0));
    }

    /**
     * Adds the block that {@code writer} produces for a given character limit, using at most this share of the
     * remaining room. Returns whether anything was added.
     */
    boolean add(double share, IntFunction<String> writer) {
        int before = text.length();
        add(share, writer, block -> block);
        return text.length() > before;
    }

    /**
     * Calls {@code writer} with smaller and smaller character limits until its block fits in this share of the
     * remaining room, and adds that block. Returns the writer's last result.
     */
    <T> T add(double share, IntFunction<T> writer, Function<T, String> textOf) {
        int maxBytes = (int) (bytes * share);
        for (int limit = (int) (chars() * share); limit > 0; ) {
            T written = writer.apply(limit);
            String block = textOf.apply(written);
            if (block.isEmpty()) {
                return written;
            }
            if (block.length() <= limit && bytes(block) <= maxBytes) {
                text.append(text.isEmpty() ? "" : GAP).append(block);
                bytes -= bytes(block + GAP);
                chars -= block.length() + GAP.length();
                return written;
            }
            limit = (int) (Math.min(limit, block.length()) * Math.min(0.98, (double) maxBytes / bytes(block)));
        }
        return writer.apply(0);
    }

    String text() {
        return text.toString();
    }

    private static int bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }
}
