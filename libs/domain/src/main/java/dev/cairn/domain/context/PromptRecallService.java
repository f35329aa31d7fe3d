package dev.cairn.domain.context;

import dev.cairn.domain.context.AgentConversationRepository.AgentConversation;
import dev.cairn.search.Hit;
import dev.cairn.search.ResultBudget;
import dev.cairn.search.Retrieval;
import dev.cairn.search.SearchQuery;
import dev.cairn.search.SearchResult;
import dev.cairn.search.block.ExcerptSelector;
import dev.cairn.search.block.RecallBlock;
import dev.cairn.search.block.RecallBlock.WrittenHits;
import dev.cairn.search.block.WholeRuleFormatter;
import dev.cairn.search.surface.ActionSentenceDetector;
import dev.cairn.store.index.UsageRepository;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Finds what is relevant to a prompt: memories, earlier exchanges, known errors and commands that worked. */
@Singleton
class PromptRecallService {
    /** Only the two ends of a long prompt are searched for, because the middle is usually pasted material. */
    private static final int CHARS_AT_EACH_END = 500;

    private final Retrieval retrieval;
    private final ShownMemoryFilter shownFilter;
    private final AgentConversationRepository conversations;
    private final ShownItemRepository injections;
    private final StartContextRepository quotes;
    private final UsageRepository usage;

    PromptRecallService(
            Retrieval retrieval,
            ShownMemoryFilter shownFilter,
            AgentConversationRepository conversations,
            ShownItemRepository injections,
            StartContextRepository quotes,
            UsageRepository usage) {
        this.quotes = quotes;
        this.retrieval = retrieval;
        this.shownFilter = shownFilter;
        this.conversations = conversations;
        this.injections = injections;
        this.usage = usage;
    }

    /**
     * Searches for the prompt, and adds the matches to the hook's reply in at most {@code maxChars}. Returns the hits
     * whose text was added.
     */
    List<Hit> addTo(HookReplyBuilder blocks, HookContext hook, LatestMessage latest, int maxChars) {
        String text = subject(latest);
        if (text.isBlank() || maxChars <= 0) {
            return List.of();
        }
        AgentConversation conversation = hook.conversation();
        SearchResult found = retrieval.search(
                hook.visibility(),
                SearchQuery.of(text, hook.scope(), ResultBudget.filling(maxChars))
                        .forPrompt(new SearchQuery.Prompt(
                                conversation == null ? null : conversation.sessionId(),
                                HookContext.ownSpaces(hook.caller()))));
        // Hits that were already shown are dropped, and no others are fetched in their place. Otherwise each prompt
        // would bring weaker matches than the last.
        List<Hit> newHits = newHits(hook, latest, found);
        RecallBlock writer = new RecallBlock(
                RecallBlock.SURFACED,
                new ExcerptSelector(text),
                Map.of(),
                hook.visibility().zone());
        WrittenHits block = writer.write(newHits, maxChars);
        while (block.hits() > 0 && !blocks.add(block.text())) {
            block = writer.write(newHits, block.text().length() * 9 / 10);
        }
        String written = block.text();
        List<Hit> shown = newHits.stream()
                .limit(block.hits())
                .filter(hit -> !isPointedTo(hit, written))
                .toList();
        usage.addUses(SearchResult.only(Hit.OfMemory.class, shown).stream()
                .map(Hit.OfMemory::memoryId)
                .toList());
        return shown;
    }

    /** Whether the block only refers to this memory without quoting it, in which case it does not count as shown. */
    private static boolean isPointedTo(Hit hit, String block) {
        return hit instanceof Hit.OfMemory memory && block.contains(WholeRuleFormatter.pointer(memory.memoryId()));
    }

    /**
     * Returns the text to search for: the message, the previous turn for a bare "go ahead", or nothing for a greeting.
     */
    private static String subject(LatestMessage latest) {
        if (ActionSentenceDetector.isCourtesy(latest.message())) {
            return "";
        }
        boolean goAhead = ActionSentenceDetector.isGoAhead(latest.message());
        return LatestMessage.ends(goAhead ? latest.query().previous() : latest.message(), CHARS_AT_EACH_END);
    }

    private List<Hit> newHits(HookContext hook, LatestMessage latest, SearchResult found) {
        AgentConversation conversation = hook.conversation();
        List<Reminder> notYetShown = shownFilter.notYetShown(
                hook.caller(),
                latest,
                found.memoriesInBlock().stream().map(Reminder::byRule).toList(),
                Integer.MAX_VALUE);
        List<Hit.OfMemory> alreadyShown = found.memoriesInBlock().stream()
                .filter(memory ->
                        notYetShown.stream().noneMatch(each -> each.memoryId().equals(memory.memoryId())))
                .toList();
        Set<Hit> old = new HashSet<>(alreadyShown);
        for (Hit.OfTurn turn : found.turnsInBlock()) {
            if (Objects.equals(turn.sessionId(), hook.sessionId())
                    || alreadyShown.stream().anyMatch(memory -> memory.cites(turn))) {
                old.add(turn);
            }
        }
        if (conversation != null) {
            old.addAll(conversations.shownAmong(conversation, found.turnsInBlock()));
        }
        ExcludedItems unhelpful = injections.unhelpful(hook.caller().userId(), hook.scope());
        ExcludedItems dismissed = new ExcludedItems(quotes.dismissedInSessions(
                found.turnsInBlock().stream().map(Hit.OfTurn::archiveId).toList()));
        return found.hits().subList(0, found.inBlock()).stream()
                .filter(hit -> !old.contains(hit) && unhelpful.allow(ShownItem.of(hit)))
                .filter(hit -> dismissed.allow(ShownItem.of(hit)))
                .toList();
    }
}
