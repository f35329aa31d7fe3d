package dev.cairn.evals.measure;

import com.fasterxml.jackson.databind.JsonNode;

/** Truncates and unescapes a block, which is the tagged text that Cairn returns for an agent to read. */
public final class BlockText {
    /** Only this many characters of a search's block are scored. */
    public static final int SEARCH_CHARS = 6_000;

    private BlockText() {}

    /** Returns the first {@code chars} characters of a reply's block. Markup counts towards that limit. */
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
