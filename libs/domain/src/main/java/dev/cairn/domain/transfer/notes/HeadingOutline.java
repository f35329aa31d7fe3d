package dev.cairn.domain.transfer.notes;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Tracks the headings and labels that apply at the current place in a Markdown file, outermost first. */
final class HeadingOutline {
    /**
     * The rank of a label. Headings have the even ranks up to 12, and a line that introduces headings has the odd rank
     * before.
     */
    static final int LABEL = 13;

    /** A heading or label. A new label closes an open one with the same {@code shape}, and nests inside any other. */
    record Section(int line, int rank, String shape, String text) {}

    private final List<Section> open = new ArrayList<>();
    private final Consumer<Section> empty;
    private int used;

    /** Creates an outline that passes {@code empty} each section that closes with no note in it. */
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
