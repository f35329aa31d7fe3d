package dev.cairn.domain.workingmemory;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.archive.RedactedConversation.RedactedTurn;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.Sentences;
import dev.cairn.domain.conversations.PromptTurn;
import dev.cairn.domain.llm.LlmCallAccount;
import dev.cairn.domain.llm.MeteredLlm;
import dev.cairn.models.injection.InjectionDetector;
import dev.cairn.models.llm.LlmFailure;
import dev.cairn.models.llm.Prompt;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Builds an {@link EpisodeCard} (a summary of a conversation's details) with the LLM. It falls back to {@link
 * RuleBasedCardBuilder} if the LLM fails or is too slow.
 */
@Singleton
class LlmEpisodeCardBuilder {
    private static final String INSTRUCTIONS = Prompt.load(LlmEpisodeCardBuilder.class, "pack-episode");

    /**
     * The time limit for the LLM. It is short because the agent's host waits for the card before it compacts the
     * conversation.
     */
    private static final Duration DEADLINE = Duration.ofSeconds(15);

    record WrittenCard(EpisodeCard card, boolean byLlm) {}

    private final MeteredLlm llm;
    private final WorkingMemorySanitizer notes;

    LlmEpisodeCardBuilder(MeteredLlm llm, WorkingMemorySanitizer notes) {
        this.llm = llm;
        this.notes = notes;
    }

    WrittenCard write(LlmCallAccount payer, List<RedactedTurn> turns) {
        EpisodeCard byRule = RuleBasedCardBuilder.card(turns);
        List<PromptTurn> shown = PromptTurn.latest(turns);
        String said = shown.stream().map(PromptTurn::content).collect(Collectors.joining("\n"));
        try {
            Prompt prompt = new Prompt(INSTRUCTIONS, Json.write(shown));
            return new WrittenCard(llm.ask(payer, prompt, DEADLINE, reply -> cardFromReply(reply, said, byRule)), true);
        } catch (LlmFailure failure) {
            return new WrittenCard(byRule, false);
        }
    }

    /**
     * Builds a card from the LLM's reply. An item is dropped if it has an identifier, path or number that is not in the
     * turns. Items of {@code byRule}, the card made without the LLM, are then added unless their details are already
     * covered.
     */
    private Optional<EpisodeCard> cardFromReply(JsonNode reply, String said, EpisodeCard byRule) {
        if (!reply.path("details").isArray()) {
            return Optional.empty();
        }
        String title = supportedItems(Stream.of(reply.path("title")), said).stream()
                .findFirst()
                .orElse(byRule.title());
        return Optional.of(new EpisodeCard(
                Sentences.shorten(title, EpisodeCard.TITLE_CHARS),
                mergeSection(reply.path("details"), said, byRule.details(), EpisodeCard.MAX_DETAILS),
                mergeSection(reply.path("constraints"), said, byRule.constraints(), EpisodeCard.MAX_OTHERS),
                mergeSection(reply.path("decisions"), said, byRule.decisions(), EpisodeCard.MAX_OTHERS),
                mergeSection(reply.path("file_changes"), said, byRule.fileChanges(), EpisodeCard.MAX_OTHERS)));
    }

    private List<String> mergeSection(JsonNode proposed, String said, List<String> byRule, int most) {
        List<String> kept = supportedItems(proposed.valueStream(), said);
        Set<String> covered = ExactDetailExtractor.in(String.join("\n", kept));
        Stream<String> missed = byRule.stream().filter(item -> {
            Set<String> exact = ExactDetailExtractor.in(item);
            return exact.isEmpty() || !covered.containsAll(exact);
        });
        return EpisodeCard.fitting(
                Stream.concat(kept.stream(), missed).distinct().toList(), most);
    }

    private List<String> supportedItems(Stream<JsonNode> items, String said) {
        return items.filter(JsonNode::isTextual)
                .map(item -> notes.clean(item.asText()).replaceAll("\\R", " "))
                .filter(item -> !item.isEmpty() && item.length() <= EpisodeCard.ITEM_CHARS)
                .filter(item -> ExactDetailExtractor.in(item).stream().allMatch(said::contains))
                .filter(item -> InjectionDetector.find(item).isEmpty())
                .toList();
    }
}
