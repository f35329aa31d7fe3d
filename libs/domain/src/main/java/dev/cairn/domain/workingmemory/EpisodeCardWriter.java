package dev.cairn.domain.workingmemory;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.archive.RedactedConversation.RedactedTurn;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.Sentences;
import dev.cairn.domain.conversations.PromptTurn;
import dev.cairn.domain.llm.LlmAccount;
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

/** Writes an episode card by rule, or in the LLM's words if it answers in time. */
@Singleton
class EpisodeCardWriter {
    private static final String INSTRUCTIONS = Prompt.load(EpisodeCardWriter.class, "pack-episode");

    /** The host waits for this before it compacts, so a slow LLM is dropped in favour of the card made by rule. */
    private static final Duration DEADLINE = Duration.ofSeconds(15);

    record WrittenCard(EpisodeCard card, boolean byLlm) {}

    private final MeteredLlm llm;
    private final NoteSanitizer notes;

    EpisodeCardWriter(MeteredLlm llm, NoteSanitizer notes) {
        this.llm = llm;
        this.notes = notes;
    }

    WrittenCard write(LlmAccount payer, List<RedactedTurn> turns) {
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

    /** The LLM's items that the turns support, then the rules' items that it left out. */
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
