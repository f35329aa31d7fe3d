package dev.cairn.domain.workingmemory;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A summary of the details that must not be lost when an agent's host compacts a conversation. */
public record EpisodeCard(
        String title,
        List<String> details,
        List<String> constraints,
        List<String> decisions,
        List<String> fileChanges) {
    /** The most items in {@code details}. With the limits below, it keeps a full card within the size of one memory. */
    public static final int MAX_DETAILS = 25;

    public static final int MAX_OTHERS = 12;
    public static final int ITEM_CHARS = 300;
    public static final int TITLE_CHARS = 120;

    /**
     * Picks up to {@code most} items, in order, within a total of {@code most * ITEM_CHARS} characters. An item that
     * does not fit is skipped, never cut.
     */
    public static List<String> fitting(List<String> items, int most) {
        List<String> kept = new ArrayList<>();
        int room = most * ITEM_CHARS;
        for (String item : items) {
            if (kept.size() < most && item.length() <= room) {
                kept.add(item);
                room -= item.length();
            }
        }
        return kept;
    }

    public boolean hasNoItems() {
        return details.isEmpty() && constraints.isEmpty() && decisions.isEmpty() && fileChanges.isEmpty();
    }

    /** Formats the card as the content of a memory. */
    public String text() {
        return "Episode: " + title
                + section("Details", details)
                + section("Constraints", constraints)
                + section("Decisions", decisions)
                + section("File changes", fileChanges);
    }

    /** Reads the constraints back from a card's {@link #text}. Returns an empty list if the text is not a card. */
    public static List<String> constraintsIn(String text) {
        return text.startsWith("Episode: ")
                ? text.lines()
                        .dropWhile(line -> !line.equals("Constraints:"))
                        .skip(1)
                        .takeWhile(line -> line.startsWith("- "))
                        .map(line -> line.substring(2))
                        .toList()
                : List.of();
    }

    private static String section(String heading, List<String> items) {
        return items.isEmpty() ? "" : items.stream().collect(Collectors.joining("\n- ", "\n" + heading + ":\n- ", ""));
    }
}
