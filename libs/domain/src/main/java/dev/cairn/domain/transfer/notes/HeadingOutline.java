package dev.cairn.domain.transfer.notes;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Tracks the headings and labels that apply at the current place in a Markdown file, outermost first. A label is a
 * line, such as "Never:", that acts as a heading without being one (see {@link SectionLabel}).
 */
final class HeadingOutline {
    /**
     * The rank of a label, where a higher rank means deeper nesting. A heading of level n has rank 2n, so at most 12. A
     * line that introduces such headings has rank 2n - 1.
     */
    static final int LABEL = 13;

    /**
     * A heading or label. {@code shape} names a label's style, such as bold or ending in a colon, and is empty for a
     * heading. A new label closes an open label of the same shape, and nests inside labels of other shapes.
     */
    record Section(int line, int rank, String shape, String text) {}

    private final List<Section> open = new ArrayList<>();
    private final Consumer<Section> empty;
    private int used;

    /** Creates an outline. It calls {@code empty} with each section that closes without a note in it. */
    HeadingOutline(Consumer<Section> empty) {
        this.empty = empty;
    }

    void open(Section section) {
        open.add(section);
    }

    void closeFrom(int rank) {
        keep((int) open.stream().takeWhile(section -> section.rank() < rank).count());
    }

    void closeLabel(String shape) {
        keep((int) open.stream()
                .takeWhile(section -> !section.shape().equals(shape))
                .count());
    }

    boolean hasRank(int rank) {
        return open.stream().anyMatch(section -> section.rank() == rank);
    }

    List<String> headings() {
        return open.stream()
                .filter(section -> section.rank() < LABEL)
                .map(Section::text)
                .toList();
    }

    /** Returns the context for a new note, and records that every open section now contains a note. */
    NoteContext use() {
        used = open.size();
        NoteContext context = NoteContext.ofHeadings(headings());
        for (Section section : open) {
            context = section.rank() == LABEL ? context.and(section.text()) : context;
        }
        return context;
    }

    private void keep(int count) {
        while (open.size() > count) {
            Section closed = open.remove(open.size() - 1);
            if (used <= open.size()) {
                empty.accept(closed);
            }
            used = Math.min(used, open.size());
        }
    }
}
