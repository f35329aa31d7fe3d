package dev.cairn.search.read;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.ToolCallLabel;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Memory;
import dev.cairn.models.injection.InjectionDetector;
import dev.cairn.search.SearchQuery;
import dev.cairn.search.rank.PassageTrait;
import dev.cairn.search.rank.Ranking.Scored;
import dev.cairn.store.index.IndexView;
import dev.cairn.store.index.IndexView.ScopeIndex;
import dev.cairn.store.index.IndexedPassage;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides which memories and passages a hook may give the agent, unasked, along with a user's prompt. */
public final class PromptHitFilter {
    /** A passage that scores below this is not given to the agent. For comparison, the best match scores about 2. */
    static final double MIN_SCORE = 0.4;

    private PromptHitFilter() {}

    /**
     * Whether a passage may be a candidate. In an ordinary search ({@code prompt} is null) any may. For a prompt, it
     * must come from another session, in one of the prompt's {@code ownSpaces}.
     */
    static boolean admits(SearchQuery.@Nullable Prompt prompt, IndexView view, IndexedPassage passage) {
        return prompt == null
                || (!Objects.equals(prompt.session(), passage.sessionId())
                        && view.parts().stream()
                                .map(ScopeIndex::scopeRef)
                                .anyMatch(scope -> scope.id() == passage.scopeId()
                                        && prompt.ownSpaces().contains(scope.spaceId())));
    }

    public static boolean isTrusted(Memory memory) {
        return !memory.claim().origin().isUntrusted()
                && Confidence.nearest(memory.confidence()) != Confidence.LOW
                && InjectionDetector.find(memory.claim().content()).isEmpty();
    }

    /**
     * Whether a ranked hit may be given to the agent. A memory ({@code passage} is null) always may. A passage needs
     * {@link #MIN_SCORE} and, if it is from a tool, must be the summary line of a command that ran or a call that
     * failed.
     */
    static boolean shows(Scored hit, @Nullable IndexedPassage passage) {
        if (passage == null) {
            return true;
        }
        ToolCallLabel note = PassageTrait.noteIn(passage.traits());
        return hit.score() >= MIN_SCORE
                && (passage.role() != Role.TOOL || note == ToolCallLabel.RAN || note == ToolCallLabel.FAILED);
    }
}
