package dev.cairn.domain.transfer.notes;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The headings and labels that are open at a place in a file, outermost first. */
final class Outline {
    /** Headings have the even ranks up to 12, and a lead-in to headings the odd rank before theirs. */
    static final int LABEL = 13;

    /** @param shape tells a label's siblings from its children */
    record Section(int line, int rank, String shape, String text) {}

    private final List<Section> open = new ArrayList<>();
    private final Consumer<Section> empty;
    private int used;

    /** @param empty is given each section that closes with no note in it */
    Outline(Consumer<Section> empty) {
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

    /** Notes that every open section contains a note. */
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
