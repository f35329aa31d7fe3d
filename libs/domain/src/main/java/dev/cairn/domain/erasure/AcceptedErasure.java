package dev.cairn.domain.erasure;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.cairn.core.erasure.ErasurePermissions;
import dev.cairn.core.erasure.PreviewCutoff;
import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.Stage;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The stored state of an erasure's job: the validated request, the caller's rights, and the progress so far.
 *
 * @param description what to erase, in the user's words; null if there is none, or once it has been resolved
 * @param byPerson whether a person asked, and not an agent. An agent may by itself erase only a few matches, in its
 *     user's personal space.
 * @param askIfWide whether to stop at a preview if the request matches a lot
 * @param everything whether to erase the whole of the one scope in {@code allowed}
 * @param spaceNames the names of the caller's spaces by id, so that the {@link ErasureReceipt} can say where else
 *     matches remain
 */
record AcceptedErasure(
        @JsonProperty("reach") ErasurePermissions allowed,
        ErasureTarget target,
        @Nullable String description,
        boolean dryRun,
        boolean byPerson,
        boolean askIfWide,
        boolean everything,
        @JsonProperty("readable") Map<Long, String> spaceNames,
        ErasureProgress done) {
    static final String JOB_KIND = "erasure";

    AcceptedErasure {
        spaceNames = Objects.requireNonNullElse(spaceNames, Map.of());
    }

    /** Creates an erasure that a person has already confirmed, so that it stops at no preview. */
    static AcceptedErasure confirmed(
            ErasurePermissions allowed, ErasureTarget target, boolean everything, Map<Long, String> spaceNames) {
        return new AcceptedErasure(
                allowed, target, null, false, true, false, everything, spaceNames, ErasureProgress.NOTHING);
    }

    NewJob work() {
        return new NewJob(
                JOB_KIND,
                description == null ? Stage.ERASING : Stage.RESOLVING,
                "erasure:" + allowed.userId(),
                Map.of());
    }

    /**
     * Returns a copy for use once the description has been resolved. {@code more} is added to the target, and
     * {@code candidates} are the ids of possible matches that a person must confirm.
     */
    public AcceptedErasure resolved(ErasureTarget more, List<String> candidates, @Nullable String note) {
        ErasureProgress start = new ErasureProgress(0, 0, List.of(), List.of(), List.of(), Map.of(), candidates, note);
        return new AcceptedErasure(
                allowed, target.and(more), null, dryRun, byPerson, askIfWide, everything, spaceNames, start);
    }

    public AcceptedErasure with(ErasureProgress now) {
        return new AcceptedErasure(
                allowed, target, description, dryRun, byPerson, askIfWide, everything, spaceNames, now);
    }

    public AcceptedErasure upTo(PreviewCutoff cutoff) {
        return new AcceptedErasure(
                allowed.upTo(cutoff), target, description, dryRun, byPerson, askIfWide, everything, spaceNames, done);
    }
}
