package dev.cairn.evals.measure;

import dev.cairn.evals.data.LabelledConversation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Searches a memory system, in one configuration, into which the benchmark's conversations have already been loaded.
 */
public interface SearchSystem {
    /** Holds a piece of returned text, and the id of the turn that it quotes, if any. */
    record Hit(@Nullable String turnId, String text) {}

    String name();

    /** Returns hits in rank order. The hits may exceed the budget, but those beyond it are not scored. */
    List<Hit> search(LabelledConversation conversation, String query, int budgetChars);
}
