package dev.cairn.evolve.find;

import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.evolve.Plan;
import dev.cairn.core.evolve.ProposalKind;
import dev.cairn.core.evolve.Subject;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.review.Doubt;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Sentences;
import dev.cairn.evolve.EvolveSettings;
import dev.cairn.memory.distil.Fidelity;
import dev.cairn.memory.ledger.MemoryLedger;
import dev.cairn.store.archive.Archive;
import dev.cairn.store.evolve.Prospects;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds the least recently verified memories against their evidence, and flags those that agents report as wrong. */
@Singleton
public class Rechecks implements Finder {
    private static final int PER_RUN = 10;
    private static final int MAX_QUOTES = 5;
    private static final int SHOWN_CHARS = 1000;

    enum Verdict implements Labelled {
        SUPPORTED,
        UNSUPPORTED
    }

    record Note(long id, String content, List<String> quotes) {}

    private final Prospects prospects;
    private final MemoryLedger ledger;
    private final Archive archive;
    private final EvolveSettings settings;

    Rechecks(Prospects prospects, MemoryLedger ledger, Archive archive, EvolveSettings settings) {
        this.prospects = prospects;
        this.ledger = ledger;
        this.archive = archive;
        this.settings = settings;
    }

    @Override
    public Batch find(Survey survey, long after) {
        List<Plan> plans = new ArrayList<>();
        List<Memory> reported = prospects.reportedWrong(survey.shelf(), PER_RUN);
        reported.forEach(memory -> plans.add(
                flag(memory, "reported_wrong", "Agents that used it reported it as contradicted or failing.")));
        Map<Memory, Note> plausible = new LinkedHashMap<>();
        for (Memory memory : prospects.leastVerified(survey.shelf(), settings.recheckAge(), PER_RUN)) {
            List<Span> spans = ledger.spans(memory.shelf(), memory.current());
            Map<Long, Turn> turns = archive.turns(
                    survey.space(),
                    archive.leading(spans.stream().map(Span::turnId).toList(), Archive.PAGE_BYTES));
            List<String> quotes = spans.stream()
                    .flatMap(span -> Stream.ofNullable(turns.get(span.turnId())).map(turn -> span.of(turn.text())))
                    .filter(quote -> !quote.isBlank())
                    .toList();
            String cited = turns.values().stream().map(Turn::text).collect(Collectors.joining("\n"));
            if (quotes.isEmpty() || reported.contains(memory)) {
                continue;
            }
            if (quotes.stream()
                    .allMatch(quote -> Fidelity.contradicts(memory.claim().content(), quote, cited))) {
                plans.add(flag(memory, "unsupported", "Its evidence gives another figure, or says the opposite."));
            } else {
                plausible.put(memory, note(memory, quotes));
            }
        }
        Map<Long, Verdict> verdicts =
                survey.verdicts(Survey.Task.RECHECK_MEANING, "notes", List.copyOf(plausible.values()), Verdict.class);
        plausible.forEach((memory, note) -> {
            Verdict verdict = verdicts.get(note.id());
            if (verdict == Verdict.UNSUPPORTED) {
                plans.add(flag(memory, "unsupported", "The LLM found that its evidence does not bear it out."));
            } else if (verdict == Verdict.SUPPORTED) {
                plans.add(verified(memory, "The LLM found that its evidence still bears it out."));
            } else if (!survey.hasLlm()) {
                plans.add(verified(memory, "Its figures and polarity agree with its evidence. No LLM read it."));
            }
        });
        return Batch.last(plans.stream().map(Idea::of).toList());
    }

    private static Note note(Memory memory, List<String> quotes) {
        return new Note(
                memory.id().value(),
                Sentences.head(memory.claim().content(), SHOWN_CHARS),
                quotes.stream()
                        .limit(MAX_QUOTES)
                        .map(quote -> Sentences.head(quote, SHOWN_CHARS))
                        .toList());
    }

    private static Plan verified(Memory memory, String cause) {
        return Plan.of(ProposalKind.RECHECK, cause, List.of(Subject.of(Subject.Part.VERIFIED, memory)));
    }

    private static Plan flag(Memory memory, String code, String reason) {
        return Plan.flag(Doubt.of(code, reason), List.of(Subject.of(Subject.Part.QUESTIONED, memory)));
    }
}
