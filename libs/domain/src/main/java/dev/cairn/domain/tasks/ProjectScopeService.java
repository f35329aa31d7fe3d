package dev.cairn.domain.tasks;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.scope.ProjectOrigin;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.tasks.ProjectScopeRepository.ProjectKey;
import dev.cairn.domain.tasks.ProjectScopeRepository.ScopeOwner;
import dev.cairn.domain.tasks.ProjectScopeRepository.ScopeUsage;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gives different scopes to different projects with the same name. The first such project keeps the plain name as its
 * scope, with the data stored there. Later ones get longer names. Once given, a project's scope never changes for that
 * user.
 */
@Singleton
public class ProjectScopeService {
    /** The longest path that Linux allows. */
    private static final int MAX_ORIGIN_CHARS = 4096;

    private final ProjectScopeRepository repository;
    private final Database database;

    ProjectScopeService(ProjectScopeRepository repository, Database database) {
        this.repository = repository;
        this.database = database;
    }

    /** The scope chosen for a project. {@code settled} is false if the choice has not been stored yet. */
    public record Choice(ProjectKey key, Scope scope, boolean settled) {}

    /** The answer to {@link #resolve}. {@code settled} is false if a dry run chose the scope and did not store it. */
    public record Resolution(Scope scope, boolean settled) {}

    /**
     * Returns the scope of the project at {@code origin}, a git remote or a folder. A newly chosen scope is stored,
     * unless this is a dry run. Without an origin, or if {@code name} is not a {@code repo:} scope, returns {@code
     * name}.
     */
    public Resolution resolve(Caller caller, Scope name, @Nullable String origin, boolean dryRun) {
        if (origin == null
                || origin.isBlank()
                || ProjectNameResolver.nameOf(name).isEmpty()) {
            return new Resolution(name, true);
        }
        if (origin.length() > MAX_ORIGIN_CHARS) {
            throw CairnException.invalid(
                    "invalid_origin", "origin may have at most " + MAX_ORIGIN_CHARS + " characters.");
        }
        if (dryRun) {
            Choice choice = preview(caller, name, ProjectOrigin.parse(origin));
            return new Resolution(choice.scope(), choice.settled());
        }
        return new Resolution(assign(caller, name, ProjectOrigin.parse(origin)), true);
    }

    /**
     * Returns the scope of the project at {@code origin}, which the caller knows as {@code name}. The first call
     * chooses the scope and stores it.
     */
    public Scope assign(Caller caller, Scope name, ProjectOrigin origin) {
        Choice known = preview(caller, name, origin);
        if (known.settled()) {
            return known.scope();
        }
        return database.inTransaction(() -> {
            repository.lock();
            Choice choice = preview(caller, name, origin);
            if (!choice.settled()) {
                repository.add(caller.userId(), choice.key(), choice.scope());
            }
            return choice.scope();
        });
    }

    /** Returns the scope that {@link #assign} would give, without storing it. */
    public Choice preview(Caller caller, Scope name, ProjectOrigin origin) {
        long user = caller.userId();
        ProjectKey named = new ProjectKey(origin, name);
        Optional<Scope> given = repository.find(user, named);
        if (given.isPresent()) {
            return new Choice(named, given.get(), true);
        }
        // A project is normally named after its origin. The caller's name for it, such as a clone's folder name, is
        // used only if the project already has data under that name.
        ProjectKey key = new ProjectKey(origin, origin.scopes().get(0));
        if (hasDataUnderName(user, named)) {
            return new Choice(named, name, false);
        }
        return repository
                .find(user, key)
                .map(scope -> new Choice(key, scope, true))
                .orElseGet(() -> new Choice(key, hasDataUnderName(user, key) ? key.name() : choose(user, key), false));
    }

    private boolean hasDataUnderName(long user, ProjectKey key) {
        ScopeUsage use = repository.usage(user, key.name());
        List<ScopeOwner> holders = repository.owners(user, key, key.name());
        return use.any()
                && !belongsToAnother(use, key)
                && holders.stream().noneMatch(holder -> !holder.sameProject() && (holder.own() || !use.own()));
    }

    /**
     * Chooses a new project's scope from the candidates that its origin gives. The first choice is the scope that a
     * teammate has for the same project. Next is a free scope (one not used in the user's spaces) that any other user
     * has for the project. Then comes the simplest free scope, and last the candidate that ends in a hash.
     */
    private Scope choose(long user, ProjectKey key) {
        List<Scope> scopes = key.origin().scopes();
        List<Scope> free = scopes.stream()
                .filter(scope -> repository.owners(user, key, scope).isEmpty()
                        && !repository.usage(user, scope).any())
                .toList();
        return scopes.stream()
                .filter(scope -> isTeammatesChoice(repository.owners(user, key, scope)))
                .findFirst()
                .or(() -> free.stream()
                        .filter(repository.scopesOfRemote(key)::contains)
                        .findFirst())
                .orElse(free.isEmpty() ? scopes.get(scopes.size() - 1) : free.get(0));
    }

    private static boolean isTeammatesChoice(List<ScopeOwner> holders) {
        return holders.stream().anyMatch(ScopeOwner::sameProject)
                && holders.stream().noneMatch(holder -> holder.own() && !holder.sameProject());
    }

    /**
     * Whether the scope holds a different project with the same name. That is so if no workspace bound to the scope has
     * this project's git remote, and one has another remote that gives the same name.
     */
    private static boolean belongsToAnother(ScopeUsage use, ProjectKey key) {
        List<ProjectOrigin> origins =
                use.remotes().stream().map(ProjectOrigin::ofRemote).toList();
        return !origins.contains(key.origin())
                && origins.stream().anyMatch(other -> other.scopes().get(0).equals(key.name()));
    }
}
