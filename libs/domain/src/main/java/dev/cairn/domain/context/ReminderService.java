package dev.cairn.domain.context;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.redact.Redactor;
import dev.cairn.domain.context.LlmReminderPicker.PickedReminders;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.llm.LlmCallAccount;
import dev.cairn.domain.llm.MeteredLlm;
import dev.cairn.models.llm.LlmFailure;
import dev.cairn.search.Hit;
import dev.cairn.search.Retrieval;
import dev.cairn.store.index.UsageRepository;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks reminders: memories that the agent did not ask for, but without which it might make a mistake. */
@Singleton
public class ReminderService {
    /** The most reminders that are shown at once. */
    private static final int MAX_SHOWN = 3;

    /**
     * The reminders that were picked, which may be none.
     *
     * @param judgedBy what picked the reminders: {@code llm}, or {@code rules} for Cairn's built-in text patterns
     * @param fallback the code of the LLM's failure, if the reminders were picked without it for that reason
     */
    public record Surfaced(
            String status,
            String decision,
            String block,
            List<Reminder> items,
            int candidates,
            String judgedBy,
            @Nullable String fallback) {}

    private record Selection(
            PickedReminders judged, String by, @Nullable String fallback) {
        static Selection ofRules(List<Hit.OfMemory> found, @Nullable String fallback) {
            return new Selection(
                    new PickedReminders(found.stream().map(Reminder::byRule).toList(), found.size()),
                    "rules",
                    fallback);
        }
    }

    private final Retrieval retrieval;
    private final LlmReminderPicker llmReminderPicker;
    private final ShownMemoryFilter shownFilter;
    private final MeteredLlm llm;
    private final ScopeRepository scopes;
    private final UsageRepository usage;
    private final Redactor redactor;
    private final TimeZoneService zones;

    ReminderService(
            Retrieval retrieval,
            LlmReminderPicker llmReminderPicker,
            ShownMemoryFilter shownFilter,
            MeteredLlm llm,
            ScopeRepository scopes,
            UsageRepository usage,
            Redactor redactor,
            TimeZoneService zones) {
        this.retrieval = retrieval;
        this.llmReminderPicker = llmReminderPicker;
        this.shownFilter = shownFilter;
        this.llm = llm;
        this.scopes = scopes;
        this.usage = usage;
        this.redactor = redactor;
        this.zones = zones;
    }

    public Surfaced surface(Caller caller, @Nullable String space, SurfaceRequest request) {
        return surface(caller, space, request, true);
    }

    /**
     * Like {@link #surface}, but does not record the reminders as shown. It is for a hook's reply, which may never
     * reach the agent.
     */
    public Surfaced propose(Caller caller, @Nullable String space, SurfaceRequest request) {
        return surface(caller, space, request, false);
    }

    private Surfaced surface(Caller caller, @Nullable String space, SurfaceRequest request, boolean markShown) {
        if (request.message() == null) {
            throw CairnException.invalid("missing_field", "message is required.");
        }
        Visibility visibility = caller.visibility(space).in(zones.of(caller, request.timezone(), request.date()));
        LatestMessage latest = LatestMessage.of(request, visibility.zone(), redactor);
        Selection verdict = latest.message().isEmpty()
                ? Selection.ofRules(List.of(), null)
                : decide(caller, visibility, latest, Boolean.TRUE.equals(request.rulesOnly()));
        List<Reminder> items = markShown
                ? shownFilter.firstNew(caller, latest, verdict.judged().reminders(), MAX_SHOWN)
                : shownFilter.notYetShown(caller, latest, verdict.judged().reminders(), MAX_SHOWN);
        usage.addUses(items.stream().map(Reminder::memoryId).toList());
        return new Surfaced(
                "ok",
                items.isEmpty() ? "silent" : "surface",
                Reminder.block(items, visibility.zone()),
                items,
                verdict.judged().candidates(),
                verdict.by(),
                verdict.fallback());
    }

    /**
     * Picks the reminders. The LLM is asked only if it is turned on for the caller's personal space, and it sees only
     * memories of spaces where it is turned on. Otherwise, or if the LLM fails, text patterns decide.
     */
    private Selection decide(Caller caller, Visibility visibility, LatestMessage latest, boolean rulesOnly) {
        List<Hit.OfMemory> byRule = retrieval.reminders(visibility, latest.query()).memories().stream()
                .filter(latest::isCurrent)
                .toList();
        long own = caller.personalSpaceId();
        if (rulesOnly || !llm.isOn(own)) {
            return Selection.ofRules(byRule, null);
        }
        Visibility llmVisible = new Visibility(
                visibility.spaces().stream()
                        .filter(space -> llm.isOn(space.id()))
                        .toList(),
                visibility.zone());
        if (scopes.readable(llmVisible, latest.scope()).isEmpty()) {
            return Selection.ofRules(byRule, null);
        }
        Set<String> openNames = llmVisible.spaces().stream().map(Space::name).collect(Collectors.toSet());
        Map<Boolean, List<Hit.OfMemory>> mayBeSent =
                byRule.stream().collect(Collectors.partitioningBy(memory -> openNames.contains(memory.space())));
        try {
            PickedReminders judged = llmReminderPicker.judge(
                    LlmCallAccount.of(own, caller.userId()),
                    llmVisible,
                    latest,
                    mayBeSent.getOrDefault(true, List.of()));
            List<Hit.OfMemory> keptBack = mayBeSent.getOrDefault(false, List.of());
            List<Reminder> all = Stream.concat(
                            judged.reminders().stream(), keptBack.stream().map(Reminder::byRule))
                    .toList();
            return new Selection(new PickedReminders(all, judged.candidates() + keptBack.size()), "llm", null);
        } catch (LlmFailure failure) {
            return Selection.ofRules(byRule, failure.reason().code());
        }
    }
}
