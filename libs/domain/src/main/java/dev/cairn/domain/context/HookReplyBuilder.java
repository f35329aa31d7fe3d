package dev.cairn.domain.context;

import dev.cairn.search.block.Markup;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Joins tagged blocks of text within a host's size limit. The limit is in bytes, which track token counts better than
 * characters do across languages.
 */
final class HookReplyBuilder {
    private static final String GAP = "\n\n";
    private static final String NOTICE = "cairn_notice";

    private final StringBuilder text = new StringBuilder();
    private int room;

    HookReplyBuilder(int maxBytes) {
        room = maxBytes;
    }

    /** Formats a message from Cairn itself to the agent, tagged differently from remembered content. */
    static String notice(List<String> lines) {
        Markup notice = new Markup().tag(NOTICE).children();
        lines.forEach(notice::line);
        return notice.end(NOTICE).toString();
    }

    int room() {
        return room;
    }

    /**
     * Counts the characters that were added since the text was {@code length} long, plus the blank line that would
     * precede the next block.
     */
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

    @Override
    public String toString() {
        return text.toString();
    }

    private static int bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }
}
