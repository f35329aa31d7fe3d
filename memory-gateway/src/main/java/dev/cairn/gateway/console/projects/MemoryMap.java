package dev.cairn.gateway.console.projects;

import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.Tier;
import dev.cairn.core.text.Sentences;
import dev.cairn.gateway.console.Markdown;
import dev.cairn.search.analysis.Analyser;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The layout of a project's memory map: a tree with a branch for each kind, and its most important memories as leaves.
 */
record MemoryMap(List<Branch> branches, int height, int rootY, int shown, int among) {
    private static final int ROW = 26;
    private static final int GAP = 14;
    private static final int LEAVES = 8;

    /**
     * The most characters in a leaf's label. Chinese text gets half as many, because its characters are twice as wide.
     */
    private static final int LABEL_WIDTH = 88;

    record Branch(Kind kind, int count, int y, List<Leaf> leaves) {}

    /** One memory. Its circle's radius grows with its importance. */
    record Leaf(Memory memory, String label, int y, double radius) {}

    static MemoryMap of(List<Memory> memories) {
        Map<Kind, List<Memory>> byKind = memories.stream()
                .sorted(Comparator.comparing((Memory memory) -> memory.claim().tier() != Tier.PINNED)
                        .thenComparingInt(memory -> -memory.claim().importance()))
                .collect(Collectors.groupingBy(memory -> memory.claim().kind(), TreeMap::new, Collectors.toList()));
        List<Branch> branches = new ArrayList<>();
        int y = GAP;
        for (Map.Entry<Kind, List<Memory>> kind : byKind.entrySet()) {
            List<Leaf> leaves = new ArrayList<>();
            for (Memory memory : kind.getValue().stream().limit(LEAVES).toList()) {
                leaves.add(new Leaf(
                        memory,
                        label(memory),
                        y + leaves.size() * ROW + ROW / 2,
                        2.5 + memory.claim().importance() / 2.5));
            }
            branches.add(new Branch(kind.getKey(), kind.getValue().size(), y + leaves.size() * ROW / 2, leaves));
            y += leaves.size() * ROW + GAP;
        }
        return new MemoryMap(
                branches,
                y,
                y / 2,
                branches.stream().mapToInt(branch -> branch.leaves().size()).sum(),
                memories.size());
    }

    private static String label(Memory memory) {
        String line = Markdown.plain(Sentences.shorten(memory.claim().content(), 4 * LABEL_WIDTH));
        return Sentences.shorten(
                line, line.codePoints().anyMatch(Analyser::isUnspaced) ? LABEL_WIDTH / 2 : LABEL_WIDTH);
    }
}
