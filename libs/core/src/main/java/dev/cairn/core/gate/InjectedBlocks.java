package dev.cairn.core.gate;

import java.util.regex.Pattern;

/** Removes the blocks that Cairn itself put into a conversation, so that recalled text is not learned again. */
public final class InjectedBlocks {
    private static final Pattern BLOCK = Pattern.compile(
            "(?s)<(recalled_memories|surfaced_memories|raw_history|working_memory|cairn_\\w+)(?: [^<>]*)?>.{0,70000}?</\\1>");

    private InjectedBlocks() {}

    public static String strip(String text) {
        return BLOCK.matcher(text).replaceAll("");
    }
}
