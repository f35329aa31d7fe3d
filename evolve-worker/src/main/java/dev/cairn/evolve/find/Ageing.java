package dev.cairn.evolve.find;

import dev.cairn.core.evolve.Plan;
import dev.cairn.core.evolve.ProposalKind;
import dev.cairn.core.evolve.Subject;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Memory;
import dev.cairn.evolve.EvolveSettings;
import dev.cairn.store.evolve.Prospects;
import jakarta.inject.Singleton;
import java.util.List;

/** Lowers what is old and has never been used, and archives it if it still finds no use. */
@Singleton
public class Ageing implements Finder {
    private static final int BATCH = 200;

    private final Prospects prospects;
    private final EvolveSettings settings;

    Ageing(Prospects prospects, EvolveSettings settings) {
        this.prospects = prospects;
        this.settings = settings;
    }

    @Override
    public Batch find(Survey survey, long after) {
        List<Memory> unused = prospects.unused(survey.shelf(), settings.staleAge(), settings.grace(), after, BATCH);
        return new Batch(
                () -> unused.stream().map(this::plan).map(Idea::of).toList(),
                Batch.after(unused.stream().map(memory -> memory.id().value()).toList(), BATCH));
    }

    private Plan plan(Memory memory) {
        String cause = "It is over " + settings.staleAge().toDays() + " days old, and has never been found or injected";
        return memory.confidence() > Confidence.LOW.value()
                ? Plan.of(ProposalKind.LOWER, cause + ".", List.of(Subject.of(Subject.Part.LOWERED, memory)))
                : Plan.of(
                        ProposalKind.ARCHIVE,
                        cause + ". Its confidence is low already.",
                        List.of(Subject.of(Subject.Part.RETIRED, memory)));
    }
}
