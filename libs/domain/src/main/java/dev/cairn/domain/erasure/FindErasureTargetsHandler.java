package dev.cairn.domain.erasure;

import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Turns an erasure's description into phrases and ids, or into candidates to confirm. */
@Singleton
class FindErasureTargetsHandler implements JobHandler {
    private final ErasureRequestRepository erasures;
    private final DescriptionResolver descriptionResolver;

    FindErasureTargetsHandler(ErasureRequestRepository erasures, DescriptionResolver descriptionResolver) {
        this.erasures = erasures;
        this.descriptionResolver = descriptionResolver;
    }

    @Override
    public Stage stage() {
        return Stage.RESOLVING;
    }

    @Override
    public Effect prepare(Job job) {
        AcceptedErasure erasure = erasures.of(job);
        DescriptionResolver.ResolvedDescription resolved =
                descriptionResolver.resolve(job, erasure.allowed(), Objects.requireNonNull(erasure.description()));
        List<String> candidates = resolved.open().stream()
                .map(candidate -> candidate.match().id())
                .toList();
        return () -> {
            erasures.save(job, erasure.resolved(resolved.chosen(), candidates, resolved.note()));
            return NextStep.advance(Stage.ERASING, Map.of());
        };
    }
}
