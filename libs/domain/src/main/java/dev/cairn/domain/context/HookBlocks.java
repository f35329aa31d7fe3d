package dev.cairn.domain.context;

import dev.cairn.search.block.Markup;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.IntFunction;

/** Fenced blocks, joined within a host's cap. That is in bytes, which follow tokens in any script. */
final class HookBlocks {
    private static final String GAP = "\n\n";
    private static final String NOTICE = "cairn_notice";

    private final StringBuilder text = new StringBuilder();
    private int room;

    HookBlocks(int maxBytes) {
        room = maxBytes;
    }

    /** Cairn's own words to the agent, as against anything remembered. */
    static String notice(List<String> lines) {
        Markup notice = new Markup().tag(NOTICE).children();
        lines.forEach(notice::line);
        return notice.end(NOTICE).toString();
    }

    int room() {
        return room;
    }

    /** How many characters follow the first {@code length}, with the gap that a further block needs. */
    int charsSince(int length) {
        return text.length() - length + (text.isEmpty() ? 0 : GAP.length());
    }

    boolean hasRoomFor(String block) {
        return bytes(GAP + block) <= room;
    }

    /** Adds a block whole, or not at all. */
    boolean add(String block) {
        String joined = text.isEmpty() || block.isEmpty() ? block : GAP + block;
        boolean fits = bytes(joined) <= room;
        if (fits) {
            text.append(joined);
            room -= bytes(joined);
        }
        return fits;
    }

    /** Adds what a writer makes of a number of characters, lowering that until it is within {@code maxBytes}. */
    void add(int maxBytes, IntFunction<String> writer) {
        int limit = Math.min(maxBytes, room - GAP.length());
        for (int chars = limit; chars > 0; ) {
            String block = writer.apply(chars);
            if (bytes(block) <= limit) {
                add(block);
                return;
            }
            chars = Math.min(chars, block.length()) * limit / bytes(block) * 9 / 10;
        }
    }

    @Override
    public String toString() {
        return text.toString();
    }

    private static int bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }
}
