package dev.cairn.evals.measure;

import dev.cairn.evals.data.LabelledConversation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A memory system that a benchmark can search, such as Cairn with certain options, or another memory server. The
 * benchmark's conversations must already be loaded into it.
 */
public interface SearchSystem {
    /** Holds a piece of returned text, and the id of the turn that it quotes, if any. */
    record Hit(@Nullable String turnId, String text) {}

    String name();

    /**
     * Returns hits in rank order. Their text may add up to more than {@code budgetChars}, but hits beyond that limit
     * are not scored.
     */
    List<Hit> search(LabelledConversation conversation, String query, int budgetChars);
}
