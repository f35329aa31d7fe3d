package dev.cairn.search.read;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.ToolNote;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Memory;
import dev.cairn.models.injection.PlantedInstructions;
import dev.cairn.search.SearchQuery;
import dev.cairn.search.rank.PassageTrait;
import dev.cairn.search.rank.Ranking.Scored;
import dev.cairn.store.index.IndexView;
import dev.cairn.store.index.IndexedPassage;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What may come with a prompt, unasked. */
public final class PromptLimits {
    /** A best match scores about 2. What is below this only fills the block. */
    private static final double LEAST_SCORE = 0.4;

    private PromptLimits() {}

    /** Whether the passage takes part in the search at all. Any does in a search that is not a prompt's. */
    static boolean admits(SearchQuery.@Nullable Prompt prompt, IndexView view, IndexedPassage passage) {
        return prompt == null
                || (!Objects.equals(prompt.session(), passage.sessionId())
                        && view.parts().stream()
                                .map(IndexView.Part::scopeRef)
                                .anyMatch(scope -> scope.id() == passage.scopeId()
                                        && prompt.ownSpaces().contains(scope.spaceId())));
    }

    public static boolean isTrusted(Memory memory) {
        return !memory.claim().origin().isUntrusted()
                && Confidence.nearest(memory.confidence()) != Confidence.LOW
                && PlantedInstructions.find(memory.claim().content()).isEmpty();
    }

    /** Of a tool, only a marked command or error is shown. Its other passages only lead to what was said around them. */
    static boolean shows(Scored hit, @Nullable IndexedPassage passage) {
        if (passage == null) {
            return true;
        }
        ToolNote note = PassageTrait.noteIn(passage.traits());
        return hit.score() >= LEAST_SCORE
                && (passage.role() != Role.TOOL || note == ToolNote.RAN || note == ToolNote.FAILED);
    }
}
