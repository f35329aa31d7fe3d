package dev.cairn.search;

import dev.cairn.core.error.CairnException;

/**
 * Limits the size of a search's result.
 *
 * @param hits the most hits in total
 * @param turns the most hits that are passages of turns
 * @param memories the most hits that are memories
 * @param chars the most characters in the texts of all hits together
 * @param blockChars the most characters in the block, which is the hits formatted as one text for an agent
 */
public record ResultBudget(int hits, int turns, int memories, int chars, int blockChars) {
    public static final int MAX_HITS = 200;
    public static final int MAX_CHARS = 64_000;

    /** The size of the block when the caller sets no limit. */
    public static final int FILLED_CHARS = 6_000;

    public static ResultBudget of(int hits, int chars) {
        return new ResultBudget(hits, hits, hits, chars, chars);
    }

    /** Allows as many hits as fit into a block of this size. */
    public static ResultBudget filling(int chars) {
        return of(MAX_HITS, chars);
    }

    public static ResultBudget ofTurns(int turns, int blockChars) {
        return new ResultBudget(turns, turns, 0, MAX_CHARS, blockChars);
    }

    public static ResultBudget ofMemories(int memories, int blockChars) {
        return new ResultBudget(memories, 0, memories, MAX_CHARS, blockChars);
    }

    /** Allows {@code each} turns and {@code each} memories, so that turns cannot crowd out memories. */
    public static ResultBudget ofEach(int each, int blockChars) {
        return new ResultBudget(2 * each, each, each, MAX_CHARS, blockChars);
    }

    /** Returns the number of hits that a caller asked for in {@code field}, or throws if it is out of range. */
    public static int hits(String field, int value) {
        return within(field, value, MAX_HITS);
    }

    /** Returns a caller's {@code max_chars}, or throws if it is out of range. */
    public static int chars(int value) {
        return within("max_chars", value, MAX_CHARS);
    }

    private static int within(String field, int value, int max) {
        if (value < 1 || value > max) {
            throw CairnException.invalid("invalid_" + field, field + " must be from 1 to " + max + ".");
        }
        return value;
    }
}
