package dev.cairn.domain.erasure;

import dev.cairn.core.erasure.ErasurePermissions;
import dev.cairn.core.erasure.PreviewCutoff;
import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.Stage;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An erasure as its job carries it out: the checked request, the caller's rights, and the progress so far.
 *
 * @param description what to erase, in the user's words; null if there is none, or once it has been resolved
 * @param byPerson whether a person asked, which allows more than a narrow match in the personal space
 * @param everything whether to erase the whole of the one scope in {@code reach}
 * @param askIfWide whether to stop at a preview if the request matches a lot
 * @param readable the names of the caller's spaces by id, to say where else matches remain
 */
record AcceptedErasure(
        ErasurePermissions reach,
        ErasureTarget target,
        @Nullable String description,
        boolean dryRun,
        boolean byPerson,
        boolean askIfWide,
        boolean everything,
        Map<Long, String> readable,
        ErasureProgress done) {
    static final String JOB_KIND = "erasure";

    AcceptedErasure {
        readable = Objects.requireNonNullElse(readable, Map.of());
    }

    public NewJob work() {
        return new NewJob(
                JOB_KIND, description == null ? Stage.ERASING : Stage.RESOLVING, "erasure:" + reach.userId(), Map.of());
    }

    /** A copy with the target that the description was resolved to, and the candidates that a person must judge. */
    public AcceptedErasure resolved(ErasureTarget more, List<String> candidates, @Nullable String note) {
        return new AcceptedErasure(
                reach,
                target.and(more),
                null,
                dryRun,
                byPerson,
                askIfWide,
                everything,
                readable,
                new ErasureProgress(0, 0, List.of(), List.of(), List.of(), Map.of(), candidates, note));
    }

    public AcceptedErasure with(ErasureProgress now) {
        return new AcceptedErasure(reach, target, description, dryRun, byPerson, askIfWide, everything, readable, now);
    }

    public AcceptedErasure upTo(PreviewCutoff horizon) {
        return new AcceptedErasure(
                reach.upTo(horizon), target, description, dryRun, byPerson, askIfWide, everything, readable, done);
    }
}
