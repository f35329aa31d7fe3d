package dev.cairn.gateway.archive;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.Shelf;
import dev.cairn.gateway.http.Fields;
import dev.cairn.gateway.jobs.JobDesk;
import dev.cairn.store.archive.Retention;
import dev.cairn.store.archive.Seal;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.jobs.Work;
import dev.cairn.store.space.Shelves;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How the archive is kept: whether it is sealed, and for how long. Every change needs a transaction. */
@Singleton
public class ArchiveKeeping {
    private static final int MAX_DAYS = 36_500;

    /** After the same user's new writes, which someone is waiting for. */
    private static final int PRIORITY = 10;

    /** {@code sealing} says whether new turns are sealed. */
    public record ArchiveState(boolean sealing, List<Retention.Holdings> spaces) {}

    private final Seal seal;
    private final Retention retention;
    private final Shelves shelves;
    private final JobDesk jobs;
    private final AuditLog audit;

    ArchiveKeeping(Seal seal, Retention retention, Shelves shelves, JobDesk jobs, AuditLog audit) {
        this.seal = seal;
        this.retention = retention;
        this.shelves = shelves;
        this.jobs = jobs;
        this.audit = audit;
    }

    public ArchiveState state(Visibility visibility) {
        return new ArchiveState(seal.isOn(), retention.holdings(visibility));
    }

    Job sealAll(Caller caller) {
        caller.requireAdmin("seal the archive");
        if (!seal.isOn()) {
            throw CairnException.conflict(
                    "archive_key_missing", "Set CAIRN_ARCHIVE_KEY on the server and restart it first.");
        }
        audit.record(null, caller.userId(), "archive.sealed", "all");
        return jobs.enqueue(
                caller, caller.writable(Space.PERSONAL), new Work("seal", Stage.SEALING, "seal", PRIORITY, Map.of()));
    }

    /** Zero days keeps turns for ever. */
    public ArchiveState keep(Caller caller, @Nullable String spaceName, @Nullable Integer days) {
        Space space = caller.administered(spaceName);
        caller.requirePerson("set how long conversations are kept");
        if (days == null || days < 0 || days > MAX_DAYS) {
            throw CairnException.invalid(
                    "invalid_days", "days must be from 1 to " + MAX_DAYS + ", or 0 to keep conversations for ever.");
        }
        retention.keep(space, days == 0 ? null : days, caller.userId());
        return state(Visibility.of(space));
    }

    /** With no retention nothing has expired, and the job says so. */
    Job sweep(Caller caller, @Nullable String spaceName) {
        Space space = caller.writable(spaceName);
        return enqueue(caller, space, retention.due(space.id()).orElse(Retention.Purge.nothingOf(space.id())));
    }

    Job purge(Caller caller, @Nullable String spaceName, Scope scope) {
        Space space = caller.administered(spaceName);
        Shelf shelf = shelves.find(space.id(), scope).orElseThrow(() -> Fields.notFound("scope"));
        return enqueue(caller, space, new Retention.Purge(space.id(), shelf.id(), null));
    }

    private Job enqueue(Caller caller, Space space, Retention.Purge purge) {
        return jobs.enqueue(caller, space, new Work("purge", Stage.PURGING, "purge:" + space.id(), PRIORITY, purge));
    }
}
