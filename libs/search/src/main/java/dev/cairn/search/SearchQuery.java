package dev.cairn.search;

import dev.cairn.core.memory.Kind;
import dev.cairn.core.scope.Scope;
import dev.cairn.store.RowFilter;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The text and the options of a search.
 *
 * @param scope the scope to search, together with {@code global}; null for every scope
 * @param asOf the time at which results must have been valid; null for now
 * @param onlyLeg if set, only keyword search or only vector search runs, with no other ranking signal and no relevance
 *     threshold
 * @param session if set, turns come only from the session to which the caller gave this id
 * @param kinds the kinds of memory wanted; empty for all
 * @param injected whether the results go into an agent's context without the agent asking. This leaves out memories of
 *     the {@code reference} tier, and the public space, where users publish memories to everyone.
 * @param explain whether each hit includes an explanation of its score
 * @param nearby whether to rank only the few index entries that share the text's rarest words, so that the search takes
 *     the same time in a scope of any size
 */
public record SearchQuery(
        String text,
        @Nullable Scope scope,
        ResultBudget budget,
        @Nullable Instant asOf,
        @Nullable Leg onlyLeg,
        @Nullable String session,
        Set<Kind> kinds,
        boolean injected,
        boolean explain,
        @Nullable Prompt prompt,
        RowFilter only,
        boolean nearby) {

    /**
     * Set on a query whose text is a user's prompt to an agent. The search then returns only closely related, trusted
     * results, and does not record them as used.
     *
     * @param session Cairn's id for the prompt's own session, whose turns are left out because the agent already has
     *     them
     * @param ownSpaces the only spaces to take turns from: the caller's personal space and their token's default space
     */
    public record Prompt(@Nullable Long session, Set<Long> ownSpaces) {}

    public SearchQuery forPrompt(Prompt asked) {
        return new SearchQuery(text, scope, budget, asOf, onlyLeg, session, kinds, true, explain, asked, only, nearby);
    }

    public static SearchQuery of(String text, @Nullable Scope scope, ResultBudget budget) {
        return new SearchQuery(
                text, scope, budget, null, null, null, Set.of(), false, false, null, RowFilter.NONE, false);
    }

    public SearchQuery at(@Nullable Instant time) {
        return new SearchQuery(
                text, scope, budget, time, onlyLeg, session, kinds, injected, explain, prompt, only, nearby);
    }

    public SearchQuery by(@Nullable Leg leg) {
        return new SearchQuery(text, scope, budget, asOf, leg, session, kinds, injected, explain, prompt, only, nearby);
    }

    public SearchQuery inSession(@Nullable String sessionId) {
        return new SearchQuery(
                text, scope, budget, asOf, onlyLeg, sessionId, kinds, injected, explain, prompt, only, nearby);
    }

    public SearchQuery ofKinds(Set<Kind> wanted) {
        return new SearchQuery(
                text, scope, budget, asOf, onlyLeg, session, wanted, injected, explain, prompt, only, nearby);
    }

    public SearchQuery forInjection() {
        return new SearchQuery(text, scope, budget, asOf, onlyLeg, session, kinds, true, explain, prompt, only, nearby);
    }

    public SearchQuery explaining(boolean wanted) {
        return new SearchQuery(
                text, scope, budget, asOf, onlyLeg, session, kinds, injected, wanted, prompt, only, nearby);
    }

    public SearchQuery narrowedTo(RowFilter filter) {
        return new SearchQuery(
                text, scope, budget, asOf, onlyLeg, session, filter.kinds(), injected, explain, prompt, filter, nearby);
    }

    public SearchQuery amongNearby() {
        return new SearchQuery(
                text, scope, budget, asOf, onlyLeg, session, kinds, injected, explain, prompt, only, true);
    }
}
