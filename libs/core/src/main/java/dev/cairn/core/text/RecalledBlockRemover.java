package dev.cairn.core.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Removes from a conversation the tagged blocks that Cairn itself gave the agent, such as {@code <recalled_memories>},
 * so that recalled text is not learned again.
 */
public final class RecalledBlockRemover {
    private static final Pattern TAG = Pattern.compile(
            "<(?<closing>/)?(?<name>recalled_memories|surfaced_memories|raw_history|working_memory|cairn_[\\w-]{1,64}+)"
                    + "(?<attributes>\\s[^<>]{0,2000}+|/)?>");

    /** Matches the words between two tags in a sentence that only mentions them, such as "and". */
    private static final Pattern JOINING_WORDS = Pattern.compile(
            "[`'\"]?\\s?(?:\\.{3}|…|/|和|与|到|(?:tags? )?(?:and|or|to|through|until)(?: [a-z]{1,10}){0,4})\\s?[`'\"]?");

    private record Block(int start, int end) {}

    private RecalledBlockRemover() {}

    /**
     * Removes each block, from its opening tag to its closing tag. An unpaired tag is kept, and so is a pair that a
     * sentence only mentions. If a tag opens twice, the block starts at the second one, because Cairn never writes an
     * unescaped tag inside a block.
     */
    public static String strip(String text) {
        List<Block> blocks = blocks(text);
        if (blocks.isEmpty()) {
            return text;
        }
        StringBuilder rest = new StringBuilder();
        int copied = 0;
        for (Block block : blocks) {
            rest.append(text, copied, block.start());
            boolean ownLine = rest.isEmpty() || rest.charAt(rest.length() - 1) == '\n';
            copied = ownLine && text.startsWith("\n", block.end()) ? block.end() + 1 : block.end();
        }
        return rest.append(text, copied, text.length()).toString().strip();
    }

    private static List<Block> blocks(String text) {
        List<Block> blocks = new ArrayList<>();
        Map<String, Block> openings = new HashMap<>();
        Matcher tag = TAG.matcher(text);
        for (int at = text.indexOf('<'); at >= 0; at = text.indexOf('<', at + 1)) {
            if (!tag.region(at, text.length()).lookingAt() || isInlineCode(text, tag)) {
                continue;
            }
            if (tag.group("closing") != null) {
                Block opening = openings.remove(tag.group("name"));
                if (opening != null
                        && !JOINING_WORDS
                                .matcher(text)
                                .region(opening.end(), at)
                                .matches()) {
                    add(blocks, new Block(opening.start(), tag.end()));
                }
            } else if (text.charAt(tag.end() - 2) == '/') {
                add(blocks, new Block(at, tag.end()));
            } else {
                openings.put(tag.group("name"), new Block(at, tag.end()));
            }
        }
        return blocks;
    }

    /** Adds a block, and merges into it the earlier blocks that it contains or overlaps. */
    private static void add(List<Block> blocks, Block block) {
        int start = block.start();
        while (!blocks.isEmpty() && blocks.get(blocks.size() - 1).end() > start) {
            start = Math.min(start, blocks.remove(blocks.size() - 1).start());
        }
        blocks.add(new Block(start, block.end()));
    }

    private static boolean isInlineCode(String text, Matcher tag) {
        return text.startsWith("`", tag.start() - 1) && text.startsWith("`", tag.end());
    }
}
