package dev.cairn.domain.conversations;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.error.ExceptionLogFormatter;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.store.Database;
import dev.cairn.store.archive.ArchiveCipher;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Manages how the archive is kept: whether it is encrypted, and for how long. Every change needs a transaction. */
@Singleton
public class RetentionService {
    private static final Logger LOG = Logger.getLogger(RetentionService.class);

    private static final int MAX_DAYS = 36_500;

    /** The most turns that an agent may purge without a person's token. Erasures have the same limit. */
    private static final int AGENT_TURNS = 10;

    /** The priority of purging and encrypting jobs. They run after the user's new writes, for which someone waits. */
    private static final int PRIORITY = 10;

    /** The state of the archive. {@code sealing} says whether new turns are encrypted. */
    public record ArchiveState(boolean sealing, List<RetentionRepository.Holdings> spaces) {}

    private final ArchiveCipher cipher;
    private final RetentionRepository retention;
    private final ScopeRepository scopes;
    private final JobService jobs;
    private final AuditLog audit;
    private final Database database;

    RetentionService(
            ArchiveCipher cipher,
            RetentionRepository retention,
            ScopeRepository scopes,
            JobService jobs,
            AuditLog audit,
            Database database) {
        this.database = database;
        this.cipher = cipher;
        this.retention = retention;
        this.scopes = scopes;
        this.jobs = jobs;
        this.audit = audit;
    }

    public ArchiveState state(Visibility visibility) {
        return new ArchiveState(cipher.isOn(), retention.holdings(visibility));
    }

    public Job sealAll(Caller caller) {

        if (!cipher.isOn()) {
            throw CairnException.conflict(
                    "archive_key_missing", "Set CAIRN_ARCHIVE_KEY on the server and restart it first.");
        }
        audit.record(null, caller.userId(), "archive.sealed", "all");
        return jobs.enqueue(
                caller, caller.writable(Space.PERSONAL), new NewJob("seal", Stage.SEALING, "seal", PRIORITY, Map.of()));
    }

    /** Sets a space's retention period. Zero days keeps turns for ever. */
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

    /** Queues a purge of the expired turns. In a space with no retention period, the job purges nothing. */
    public Job sweep(Caller caller, @Nullable String spaceName) {
        Space space = caller.writable(spaceName);
        return enqueue(
                caller, space, retention.due(space.id()).orElse(RetentionRepository.Purge.nothingOf(space.id())));
    }

    public Job purge(Caller caller, @Nullable String spaceName, Scope scope) {
        Space space = caller.administered(spaceName);
        ScopeRef scopeRef = scopes.find(space.id(), scope).orElseThrow(() -> notIn(space, caller, scope));
        RetentionRepository.Purge purge = new RetentionRepository.Purge(space.id(), scopeRef.id(), null);
        if (space.id() != caller.personalSpaceId() || retention.takesMoreThan(purge, AGENT_TURNS)) {
            caller.requirePerson(
                    "purge a team's turns or more than " + AGENT_TURNS + " of its own (`cairn archive purge`)");
        }
        return enqueue(caller, space, purge);
    }

    private CairnException notIn(Space space, Caller caller, Scope scope) {
        List<String> others = caller.spaces().stream()
                .filter(other -> scopes.find(other.id(), scope).isPresent())
                .map(Space::name)
                .toList();
        return CairnException.notFound(
                "scope_not_found",
                others.isEmpty()
                        ? "You have no such scope."
                        : "Space %s has no such scope. To purge it where it is, name that space: --space %s"
                                .formatted(space.name(), String.join(" or --space ", others)));
    }

    private Job enqueue(Caller caller, Space space, RetentionRepository.Purge purge) {
        return jobs.enqueue(caller, space, new NewJob("purge", Stage.PURGING, "purge:" + space.id(), PRIORITY, purge));
    }

    /** Purges, in every space, the turns that have outlived its retention. Call it with no transaction open. */
    public void sweepAll() {
        for (RetentionRepository.Purge purge : retention.due()) {
            try {
                sweep(purge);
            } catch (RuntimeException e) {
                LOG.warnf("Space %d was not swept this time: %s", purge.spaceId(), ExceptionLogFormatter.trace(e));
            }
        }
    }

    private void sweep(RetentionRepository.Purge purge) {
        long purged = 0;
        int batch;
        do {
            batch = database.inTransaction(() -> retention.purge(purge, null)).turns();
            purged += batch;
        } while (batch > 0);
        if (purged > 0) {
            LOG.infof("%d turns of space %d purged", purged, purge.spaceId());
        }
    }
}
