package dev.cairn.core.identity;

import java.util.List;

/** The spaces that a query may see. Every repository read takes one. */
public record Visibility(List<Space> spaces) {
    public Visibility {
        spaces = List.copyOf(spaces);
    }

    /** What a worker sees while it acts for one space. */
    public static Visibility ofSpace(long spaceId) {
        return new Visibility(List.of(new Space(spaceId, "", SpaceRole.WRITER)));
    }

    public List<Long> spaceIds() {
        return spaces.stream().map(Space::id).toList();
    }

    /** The space that a row read under this visibility belongs to. */
    public Space space(long spaceId) {
        return spaces.stream()
                .filter(space -> space.id() == spaceId)
                .findFirst()
                .orElseThrow();
    }
}
