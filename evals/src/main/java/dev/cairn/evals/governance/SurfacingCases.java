package dev.cairn.evals.governance;

import dev.cairn.core.text.BundledFiles;
import java.util.List;

/** The built-in, model-labelled surfacing cases. The memories of one scope are each other's distractors. */
final class SurfacingCases {
    /** A memory, with one message that needs it and one that only looks as if it did. */
    record Pair(String key, String scope, String kind, String memory, String positive, String negative) {
        boolean isChinese() {
            return memory.codePoints().anyMatch(Character::isIdeographic);
        }
    }

    private SurfacingCases() {}

    static List<Pair> tuning() {
        return read("tuning");
    }

    static List<Pair> keptAside() {
        return read("aside");
    }

    private static List<Pair> read(String part) {
        return BundledFiles.lines(SurfacingCases.class, "/sets/governance/surfacing-" + part + ".txt").stream()
                .map(line -> line.split(" \\| ", -1))
                .map(cells -> new Pair(
                        "case-" + Integer.toHexString(cells[2].hashCode()),
                        "agent:surfacing-" + cells[0],
                        cells[1],
                        cells[2],
                        cells[3],
                        cells[4]))
                .toList();
    }
}
