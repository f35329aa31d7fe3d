package dev.cairn.domain.erasure;

import dev.cairn.core.erasure.ErasurePermissions;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.erasure.ErasureTargetReader.TargetPart;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobStatus;
import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import jakarta.validation.Valid;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Validates requests to erase, checks the caller's rights, and queues the erasure's job. */
@Singleton
public class ErasureService {

    private final ErasureRequestRepository erasures;
    private final JobService jobService;
    private final ErasureTargetReader targets;

    ErasureService(ErasureRequestRepository erasures, JobService jobService, ErasureTargetReader targets) {
        this.targets = targets;
        this.erasures = erasures;
        this.jobService = jobService;
    }

    /**
     * Accepts an erasure from an MCP tool call. Here only a person may erase a whole scope, because a model can be
     * tricked into calling a tool. REST is less strict: there any writer may erase a {@code user:<id>} scope.
     */
    public Job accept(Caller caller, ErasureRequest request) {
        if (Boolean.TRUE.equals(request.everything())) {
            caller.requirePerson("erase a whole scope with a tool");
        }
        return accept(caller, request, List.of(), false);
    }

    /**
     * Validates the request and queues its job.
     *
     * @param archiveIds more sessions to erase, by database id, which is unique where a {@code session_id} may not be
     * @param askIfWide whether to stop at a preview if the request matches a lot
     */
    @Transactional
    public Job accept(Caller caller, @Valid ErasureRequest request, List<Long> archiveIds, boolean askIfWide) {
        Scope scope = Scope.parseFilter(request.scope());
        ErasurePermissions allowed = permissions(caller, request.space(), scope == null ? List.of() : List.of(scope));
        List<String> phrases = targets.phrases(request);
        String description = targets.description(request.description());
        List<TargetPart> named = targets.named(caller, allowed, request, archiveIds);
        boolean byText = !phrases.isEmpty() || description != null;
        boolean everything = Boolean.TRUE.equals(request.everything());
        if (everything) {
            if (scope == null || byText || !named.isEmpty()) {
                throw CairnException.invalid(
                        "invalid_field",
                        "everything needs a scope, and takes no phrases, ids or description beside it.");
            }
            allowed = wholeScope(caller, request.space(), scope);
        } else if (!byText && named.isEmpty()) {
            throw CairnException.invalid(
                    "missing_field",
                    "Say what to erase: phrases, memory_ids, session_ids, candidate_ids or a description.");
        } else {
            allowed = allowed.within(spaces(caller, allowed, named, byText));
        }
        ErasureTarget target = named.stream()
                .map(TargetPart::target)
                .reduce(new ErasureTarget(phrases, List.of(), List.of(), List.of()), ErasureTarget::and);
        return enqueue(
                caller,
                new AcceptedErasure(
                        allowed,
                        target,
                        description,
                        Boolean.TRUE.equals(request.dryRun()),
                        caller.isPerson(),
                        askIfWide,
                        everything,
                        spaceNames(caller),
                        ErasureProgress.NOTHING));
    }

    /**
     * Checks that the caller may erase a whole scope. Any writer may erase an end user's scope; other scopes need a
     * person who is the space's admin.
     */
    private static ErasurePermissions wholeScope(Caller caller, @Nullable String spaceName, Scope scope) {
        Space space = caller.writable(spaceName, scope);
        if (!scope.isEndUser()) {
            caller.requirePerson("erase a whole scope");
            caller.administered(spaceName);
        }
        return ErasurePermissions.of(caller.userId(), space.id(), List.of(scope));
    }

    /** Queues the erasure of what a preview showed and of the chosen candidates. Data added since is left alone. */
    @Transactional
    public Job confirm(Caller caller, String previewId, List<String> candidateIds) {
        caller.requireWriting();
        Job preview = jobService.find(caller, previewId);
        caller.requirePerson("confirm an erasure");
        AcceptedErasure shown = Optional.of(preview)
                .filter(job -> job.status() == JobStatus.SUCCEEDED && job.userId() == caller.userId())
                .flatMap(erasures::take)
                .orElseThrow(
                        () -> CairnException.conflict(
                                "preview_closed",
                                "This is no open preview: it found nothing, has been answered, or another erasure has run since. Preview again."));
        for (long id : shown.allowed().spaces()) {
            Space space = caller.spaces().stream()
                    .filter(own -> own.id() == id)
                    .findFirst()
                    .orElseThrow(() -> FieldChecks.notFound("space"));
            caller.writable(id);
            shown.allowed().scopes().forEach(space::covering);
            if (shown.allowed().scopes().isEmpty()) {
                space.whole();
            }
        }
        ErasureTarget target = candidateIds.stream()
                .map(id -> targets.candidate(caller, shown.allowed(), id).target())
                .reduce(shown.target(), ErasureTarget::and);
        return enqueueConfirmed(caller, shown.allowed(), target);
    }

    Job enqueueConfirmed(Caller caller, ErasurePermissions allowed, ErasureTarget target) {
        return enqueue(caller, AcceptedErasure.confirmed(allowed, target, false, spaceNames(caller)));
    }

    /**
     * Chooses the spaces to erase in: those that hold the named items and, for phrases or a description, all the
     * allowed spaces. If an agent is allowed several spaces, its phrases or description apply only to its user's
     * personal space.
     */
    private static Set<Long> spaces(Caller caller, ErasurePermissions allowed, List<TargetPart> named, boolean byText) {
        Set<Long> spaces = named.stream().map(TargetPart::spaceId).collect(Collectors.toCollection(HashSet::new));
        if (byText) {
            spaces.addAll(
                    caller.isPerson() || allowed.spaces().size() == 1
                            ? allowed.spaces()
                            : List.of(caller.personalSpaceId()));
        }
        return spaces;
    }

    private static Map<Long, String> spaceNames(Caller caller) {
        return caller.spaces().stream().collect(Collectors.toMap(Space::id, Space::name));
    }

    /**
     * Queues the job that clears erased bytes out of PostgreSQL's files. The route checks that the caller is an admin.
     */
    public Job compact(Caller caller) {
        return jobService.enqueue(
                caller,
                caller.readable(Space.PERSONAL),
                new NewJob("compaction", Stage.COMPACTING, "compaction", Map.of()));
    }

    /** Queues the job in the caller's personal space, so that the job is kept if the caller leaves a team. */
    private Job enqueue(Caller caller, AcceptedErasure erasure) {
        Job job = jobService.enqueue(caller, caller.destination(Space.PERSONAL), erasure.work());
        erasures.save(job, erasure);
        return job;
    }

    /**
     * Works out what the caller's erasure may touch. A person who names no space erases only their own text in team
     * spaces; an agent's erasure there waits for a person.
     */
    static ErasurePermissions permissions(Caller caller, @Nullable String spaceName, List<Scope> scopes) {
        caller.requireWriting();
        boolean all = spaceName == null || spaceName.isBlank();
        List<Space> spaces = all
                ? caller.spaces().stream()
                        .filter(space -> space.role().includes(SpaceRole.WRITER))
                        .toList()
                : List.of(caller.destination(spaceName));
        spaces.forEach(space -> scopes.forEach(space::covering));
        return new ErasurePermissions(
                caller.userId(),
                spaces.stream().map(Space::id).toList(),
                spaces.stream()
                        .filter(space -> space.role().includes(SpaceRole.ADMIN))
                        .map(Space::id)
                        .toList(),
                scopes.isEmpty() ? caller.limits().scopes() : scopes,
                all,
                spaces.stream()
                        .map(Space::id)
                        .filter(id -> all && caller.isPerson() && id != caller.personalSpaceId())
                        .toList(),
                null);
    }
}
