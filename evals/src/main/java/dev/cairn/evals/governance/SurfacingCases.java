package dev.cairn.evals.governance;

import dev.cairn.core.text.BundledFiles;
import java.util.List;

/**
 * Loads the built-in test cases for surfacing, in which Cairn reminds an agent of a memory that is relevant to a
 * message. An LLM labelled the cases. Memories that share a scope act as distractors for each other.
 */
final class SurfacingCases {
    /**
     * Pairs a memory with one message that needs it ({@code positive}) and one that only seems to ({@code negative}).
     */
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
