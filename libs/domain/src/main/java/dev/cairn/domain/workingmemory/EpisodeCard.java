package dev.cairn.domain.workingmemory;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What a conversation must not lose when its host compacts it. */
public record EpisodeCard(
        String title,
        List<String> details,
        List<String> constraints,
        List<String> decisions,
        List<String> fileChanges) {
    /** These limits keep a full card within the size of one memory. */
    public static final int MAX_DETAILS = 25;

    public static final int MAX_OTHERS = 12;
    public static final int ITEM_CHARS = 300;
    public static final int TITLE_CHARS = 120;

    /** The first whole items that fit in a section. A long item uses the room of several. */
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

    /** The card as a memory's content. */
    public String text() {
        return "Episode: " + title
                + section("Details", details)
                + section("Constraints", constraints)
                + section("Decisions", decisions)
                + section("File changes", fileChanges);
    }

    /** The constraints in a card's {@link #text}; none if the text is not a card's. */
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
