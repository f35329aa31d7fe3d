package dev.cairn.core.archive;

import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Checks a quote that is offered as proof. It finds the quote in a turn, and tells whether a tool's turn is only a
 * search result, which proves nothing.
 */
public final class ProofQuoteFinder {

    private static final Pattern SEARCH_TOOL = Pattern.compile(
            "(?i)cairn|(?<!elastic|open|re)search|grep|glob(?!al)|recall|(?:^|[_.:/])(?:memory|context|experience|continuity)_|conversation_read");

    /**
     * Matches field names that Cairn's own tools return. They identify such a reply when the agent's host does not
     * record the tool's name.
     */
    private static final Pattern OWN_REPLY = Pattern.compile(
            "\"(?:pending_review_count|archive_hits|match_type|selected_ids|identity_key|used_chars"
                    + "|validation_level|checkpoint_revision|memory_id|archive_id|stale_wm|turn_watermark|queued_at)\\\\?\"\\s?:");

    private ProofQuoteFinder() {}

    /** Finds the quote in the turn. The words must match exactly; only the white space between them may differ. */
    public static Optional<Span> find(String quote, Turn turn) {
        String wanted = squeeze(quote.strip(), new int[quote.length()]);
        int[] origins = new int[turn.text().length()];
        // Skip a tool turn's first line if it describes the call. The agent wrote that line, so it proves nothing.
        int from = turn.role() == Role.TOOL ? ToolCallLabel.outputStart(turn.text()) : 0;
        int at = wanted.isEmpty()
                ? -1
                : squeeze(turn.text().substring(from), origins).indexOf(wanted);
        return at < 0
                ? Optional.empty()
                : Optional.of(new Span(turn.id(), from + origins[at], from + origins[at + wanted.length() - 1] + 1));
    }

    /** Whether a tool's result comes from a search or from Cairn, and so only repeats stored text. */
    public static boolean isSearchHit(Turn toolTurn) {
        return (toolTurn.speaker() != null
                        && SEARCH_TOOL.matcher(toolTurn.speaker()).find())
                || OWN_REPLY.matcher(toolTurn.text()).find();
    }

    /** Collapses each run of white space to one space, and fills {@code origins} with each character's old position. */
    private static String squeeze(String text, int[] origins) {
        StringBuilder squeezed = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at++) {
            boolean blank = Character.isWhitespace(text.charAt(at));
            if (!blank || at == 0 || !Character.isWhitespace(text.charAt(at - 1))) {
                origins[squeezed.length()] = at;
                squeezed.append(blank ? ' ' : text.charAt(at));
            }
        }
        return squeezed.toString();
    }
}
