package dev.cairn.evolve.find;

import dev.cairn.core.evolve.Likeness;
import dev.cairn.core.gate.Differences;
import dev.cairn.core.gate.compare.Wording;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Tier;
import dev.cairn.evolve.EvolveSettings;
import dev.cairn.evolve.find.Pairing.Near;
import dev.cairn.search.index.Resemblances;
import dev.cairn.store.evolve.Prospects;
import dev.cairn.store.evolve.Prospects.Past;
import dev.cairn.store.index.SimilarEntries.Match;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Compares each new or changed memory with its neighbours in the index, for duplicates and contradictions. */
@Singleton
public class Duplicates implements Finder {
    private static final int BATCH = 200;

    private final Prospects prospects;
    private final MemoryRepository memories;
    private final Resemblances resemblances;
    private final EvolveSettings settings;

    Duplicates(Prospects prospects, MemoryRepository memories, Resemblances resemblances, EvolveSettings settings) {
        this.prospects = prospects;
        this.memories = memories;
        this.resemblances = resemblances;
        this.settings = settings;
    }

    @Override
    public Batch find(Survey survey, long after) {
        boolean consolidating = survey.order().threshold() != null;
        List<MemoryId> ids = prospects.toExamine(survey.shelf(), consolidating, after, BATCH);
        List<Memory> changed = memories.find(survey.space(), ids).values().stream()
                .sorted(Comparator.comparingLong(memory -> memory.id().value()))
                .toList();
        Map<Long, List<Match>> matches = resemblances.of(survey.shelf(), changed);
        Map<MemoryId, Memory> neighbours = memories.find(
                survey.space(),
                matches.values().stream()
                        .flatMap(List::stream)
                        .map(Match::other)
                        .distinct()
                        .toList());
        Map<MemoryId, Past> pasts = prospects.pasts(Stream.concat(ids.stream(), neighbours.keySet().stream())
                .distinct()
                .toList());
        Pairing pairing = new Pairing(survey, pasts, settings.similarity());
        Map<String, Wording> wordings = new HashMap<>();
        List<Memory> settled = new ArrayList<>();
        for (Memory memory : changed) {
            List<Near> near = matches.getOrDefault(memory.current().id(), List.of()).stream()
                    .flatMap(match -> Stream.ofNullable(neighbours.get(match.other()))
                            .filter(other -> comparable(memory, pasts)
                                    && comparable(other, pasts)
                                    && !other.id().equals(memory.id()))
                            .map(other -> near(memory, other, match, wordings)))
                    .toList();
            if (pairing.consider(memory, near)) {
                settled.add(memory);
            }
        }
        survey.countExamined(changed.size());
        List<Idea> ideas = pairing.ideas();
        return new Batch(
                () -> {
                    if (!survey.order().dryRun() && !consolidating) {
                        prospects.markExamined(settled);
                    }
                    return ideas;
                },
                Batch.after(ids.stream().map(MemoryId::value).toList(), BATCH));
    }

    /**
     * Reference material is kept as it was given. A shared copy goes when its source does, and would take along
     * whatever had been merged into it.
     */
    private static boolean comparable(Memory memory, Map<MemoryId, Past> pasts) {
        return memory.status() == MemoryStatus.ACTIVE
                && !pasts.getOrDefault(memory.id(), Past.NONE).copy()
                && memory.current().validTo() == null
                && memory.claim().tier() != Tier.REFERENCE
                && memory.claim().kind() != Kind.SUMMARY;
    }

    private static Near near(Memory memory, Memory other, Match match, Map<String, Wording> wordings) {
        String text = memory.claim().content();
        String theirs = other.claim().content();
        Wording left = wordings.computeIfAbsent(text, Likeness::read);
        Wording right = wordings.computeIfAbsent(theirs, Likeness::read);
        double similarity = Differences.canonical(text).equals(Differences.canonical(theirs))
                ? 1
                : Objects.requireNonNullElseGet(match.cosine(), () -> Differences.overlap(text, theirs));
        return Near.of(other, left, right, Math.min(1, Math.round(similarity * 1000) / 1000.0));
    }
}
