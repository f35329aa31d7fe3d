package dev.cairn.evals.measure;

import com.fasterxml.jackson.databind.JsonNode;

/** Reads a block as an agent gets it. */
public final class BlockText {
    /** As much of a search's block as is counted. */
    public static final int SEARCH_CHARS = 6_000;

    private BlockText() {}

    /** The start of a reply's block. Markup spends the budget too. */
    public static String cut(JsonNode reply, int chars) {
        return cut(reply.required("block").asText(), chars);
    }

    public static String cut(String block, int chars) {
        int[] kept = block.codePoints().limit(chars).toArray();
        return new String(kept, 0, kept.length);
    }

    public static String unescape(String block) {
        return block.replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&quot;", "\"")
                .replace("&amp;", "&");
    }
}
