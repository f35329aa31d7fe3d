package dev.cairn.evals.measure;

import dev.cairn.evals.data.LabelledConversation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A memory system, in one configuration, that already holds the conversations it is asked about. */
public interface SearchSystem {
    /** A piece of returned text, and the turn that it quotes, if it quotes one. */
    record Hit(@Nullable String turnId, String text) {}

    String name();

    /** Hits in rank order. They may pass the budget; those that do earn nothing. */
    List<Hit> search(LabelledConversation conversation, String query, int budgetChars);
}
