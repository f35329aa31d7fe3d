package dev.cairn.domain.status;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.domain.erasure.ForgetRequestService;
import dev.cairn.domain.review.ReviewGate;
import dev.cairn.domain.workingmemory.ConfirmationRepository;
import dev.cairn.search.index.IndexCoverage;
import dev.cairn.search.index.IndexStatusReader;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Provides the figures on the console's overview of a space. */
@Singleton
public class OverviewService {
    private final SpaceCountRepository counts;
    private final ActivityRepository activity;
    private final IndexStatusReader index;
    private final ReviewGate reviews;
    private final ConfirmationRepository confirmations;
    private final ForgetRequestService forgetting;

    OverviewService(
            SpaceCountRepository counts,
            ActivityRepository activity,
            IndexStatusReader index,
            ReviewGate reviews,
            ConfirmationRepository confirmations,
            ForgetRequestService forgetting) {
        this.counts = counts;
        this.activity = activity;
        this.index = index;
        this.reviews = reviews;
        this.confirmations = confirmations;
        this.forgetting = forgetting;
    }

    /** The numbers of review items, agents' questions and requests to forget that are pending a person's answer. */
    public record PendingDecisions(long reviews, long confirmations, long forgetting) {
        public long all() {
            return reviews + confirmations + forgetting;
        }
    }

    /**
     * How far indexing has got.
     *
     * @param percent the share of index entries that have a vector; null until an embedding model has loaded
     * @param behindSince when the oldest write that is not searchable yet was accepted; null if there is none
     */
    public record IndexProgress(
            IndexCoverage coverage,
            @Nullable Long percent,
            @Nullable Instant behindSince) {}

    public PendingDecisions waiting(Visibility space) {
        return new PendingDecisions(
                reviews.pending(space, null), confirmations.pending(space, null), forgetting.waiting(space));
    }

    public SpaceCounts counts(Visibility space) {
        return counts.counts(space);
    }

    public IndexProgress index(Visibility space) {
        IndexCoverage coverage = index.of(space);
        long percent = coverage.entries() == 0 ? 100 : Math.min(100, 100 * coverage.vectors() / coverage.entries());
        return new IndexProgress(
                coverage,
                coverage.model() == null ? null : percent,
                activity.unsearchableSince(space).orElse(null));
    }

    public List<DayActivity> writes(Space space, int days, ZoneId zone) {
        return activity.writes(space, days, zone);
    }

    public List<DayActivity> llmTokens(Caller caller, int days) {
        return activity.tokens(caller.userId(), days);
    }
}
