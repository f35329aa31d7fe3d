package dev.cairn.domain.context;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Origin;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Sentences;
import dev.cairn.core.text.Times;
import dev.cairn.domain.context.Reminder.Relation;
import dev.cairn.domain.llm.LlmCallAccount;
import dev.cairn.domain.llm.MeteredLlm;
import dev.cairn.models.injection.InjectionDetector;
import dev.cairn.models.llm.LlmFailure;
import dev.cairn.models.llm.Prompt;
import dev.cairn.search.Hit;
import dev.cairn.search.ReminderHits;
import dev.cairn.search.ReminderQuery;
import dev.cairn.search.Retrieval;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * Uses an LLM to pick reminders: memories to show an agent that did not ask for them. The LLM first suggests search
 * phrases, and then chooses among the memories found.
 */
@Singleton
class LlmReminderPicker {
    private static final String EXPAND = Prompt.load(LlmReminderPicker.class, "surface-cues");
    private static final String JUDGE = Prompt.load(LlmReminderPicker.class, "surface-judge");
    private static final int CUES = 8;
    private static final int PHRASE_CHARS = 200;
    private static final int TURNS = 3;
    private static final int TURN_CHARS = 1000;

    /** The search gets the remaining time divided by this number. The LLM gets the rest to make its choice. */
    private static final int SEARCH_PARTS = 3;

    record PickedReminders(List<Reminder> reminders, int candidates) {}

    private record Situation(LocalDate today, List<String> recentTurns, String message) {}

    private record JudgedMemory(String id, Kind kind, Origin origin, LocalDate since, String content) {}

    private record JudgeInput(Situation situation, List<JudgedMemory> memories) {}

    private final MeteredLlm llm;
    private final Retrieval retrieval;
    private final Redactor redactor;
    private final Duration deadline;

    LlmReminderPicker(
            MeteredLlm llm,
            Retrieval retrieval,
            Redactor redactor,
            @ConfigProperty(name = "cairn.surface.deadline", defaultValue = "4s") Duration deadline) {
        this.llm = llm;
        this.retrieval = retrieval;
        this.redactor = redactor;
        this.deadline = deadline;
    }

    /**
     * Asks the LLM which memories to show as reminders.
     *
     * @param open the spaces whose memories the LLM may see
     * @param byRule the memories that were already found in those spaces without an LLM, which are candidates too
     * @throws LlmFailure if there is no usable answer by the deadline
     */
    PickedReminders judge(LlmCallAccount payer, Visibility open, LatestMessage latest, List<Hit.OfMemory> byRule) {
        Instant end = Instant.now().plus(deadline);
        Situation situation = situation(latest);
        List<String> cues =
                llm.ask(payer, new Prompt(EXPAND, Json.write(situation)), left(end), LlmReminderPicker::cues);
        ReminderQuery.Widened search =
                new ReminderQuery.Widened(latest.query(), cues, left(end).dividedBy(SEARCH_PARTS));
        Map<String, Hit.OfMemory> found = new LinkedHashMap<>();
        Stream.concat(byRule.stream(), retrieval.associations(open, search).memories().stream())
                .filter(latest::isCurrent)
                .forEach(memory -> found.putIfAbsent(memory.memoryId().toString(), memory));
        if (found.isEmpty()) {
            return new PickedReminders(List.of(), 0);
        }
        JudgeInput question = new JudgeInput(
                situation,
                found.values().stream()
                        .map(memory -> candidate(memory, latest.today().getZone()))
                        .toList());
        return new PickedReminders(
                llm.ask(payer, new Prompt(JUDGE, Json.write(question)), left(end), reply -> chosen(reply, found)),
                found.size());
    }

    private Optional<List<Reminder>> chosen(JsonNode reply, Map<String, Hit.OfMemory> found) {
        Map<String, Reminder> chosen = new LinkedHashMap<>();
        for (JsonNode item : reply.path("surface")) {
            String id = item.path("id").asText();
            Hit.OfMemory memory = found.get(id);
            if (memory == null) {
                return Optional.empty();
            }
            Relation relation = Labelled.find(
                            Relation.class, item.path("relation").asText())
                    .orElse(Relation.DIRECT);
            String why = Sentences.shorten(
                    redactor.redact(item.path("why").asText()).text().strip(), PHRASE_CHARS);
            boolean usable = !why.isEmpty() && InjectionDetector.find(why).isEmpty();
            chosen.putIfAbsent(
                    id,
                    Reminder.of(
                            memory,
                            relation,
                            usable ? why : Reminder.byRule(memory).why()));
        }
        return reply.path("surface").isArray() ? Optional.of(List.copyOf(chosen.values())) : Optional.empty();
    }

    private static Optional<List<String>> cues(JsonNode reply) {
        return Optional.of(reply.path("cues"))
                .filter(JsonNode::isArray)
                .map(cues -> cues.valueStream()
                        .map(cue -> Sentences.head(cue.asText().strip(), PHRASE_CHARS))
                        .filter(cue -> !cue.isEmpty())
                        .distinct()
                        .limit(CUES)
                        .toList());
    }

    private static Situation situation(LatestMessage latest) {
        List<String> turns = latest.recent().stream()
                .skip(Math.max(0, latest.recent().size() - TURNS))
                .map(turn -> Sentences.head(turn, TURN_CHARS))
                .toList();
        return new Situation(latest.today().toLocalDate(), turns, latest.message());
    }

    private static JudgedMemory candidate(Hit.OfMemory memory, ZoneId zone) {
        return new JudgedMemory(
                memory.memoryId().toString(),
                memory.kind(),
                memory.origin(),
                Times.validityDate(memory.validFrom(), zone),
                Sentences.shorten(
                        memory.text(), memory.kind().isRule() ? ReminderHits.RULE_CHARS : ReminderHits.TEXT_CHARS));
    }

    private static Duration left(Instant end) {
        Duration left = Duration.between(Instant.now(), end);
        if (left.toMillis() <= 0) {
            throw new LlmFailure(LlmFailure.Reason.TIMED_OUT);
        }
        return left;
    }
}
