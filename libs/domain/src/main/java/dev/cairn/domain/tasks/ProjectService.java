package dev.cairn.domain.tasks;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.models.injection.InjectionDetector;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Registers projects and aliases, so that each name in a space means one project. Writes need a transaction. */
@Singleton
public class ProjectService {

    private static final int MAX_NAME_CHARS = 120;

    private final ProjectRepository projects;
    private final ProjectNameResolver names;
    private final ScopeRepository scopes;
    private final Redactor redactor;
    private final AuditLog audit;
    private final WorkspaceRepository workspaces;

    ProjectService(
            ProjectRepository projects,
            ProjectNameResolver names,
            ScopeRepository scopes,
            Redactor redactor,
            AuditLog audit,
            WorkspaceRepository workspaces) {
        this.projects = projects;
        this.names = names;
        this.scopes = scopes;
        this.redactor = redactor;
        this.audit = audit;
        this.workspaces = workspaces;
    }

    /**
     * The result of registering a project. {@code added} is false if a project with this name or alias existed already.
     */
    public record Registration(Project project, boolean added) {}

    public Registration register(Caller caller, Space space, @Nullable String given) {
        String name = validName("project", given);
        projects.lockNames(space.id());
        Optional<Project> known = named(Visibility.of(space), name).stream().findFirst();
        if (known.isPresent()) {
            return new Registration(known.get(), false);
        }
        Scope scope = Scope.ofProject(name);
        Project project = projects.add(scopes.open(space.covering(scope).id(), scope), name);
        audit.record(
                space.id(),
                caller.userId(),
                "project.registered",
                project.scopeRef().id());
        return new Registration(project, true);
    }

    /**
     * Adds an alias to the project. Returns false if the name already means this project, and throws if it means
     * another scope in the space.
     */
    public boolean addAlias(Caller caller, Project project, @Nullable String given) {
        caller.writable(project.spaceId()).whole();
        String name = validName("alias", given);
        Scope alias = Scope.ofProject(name);
        projects.lockNames(project.spaceId());
        Scope meant = names.scopeOf(Visibility.ofSpace(project.spaceId()), name);
        if (meant.equals(project.scope())) {
            return false;
        }
        if (scopes.find(project.spaceId(), meant).isPresent()) {
            throw CairnException.conflict("alias_conflict", "That alias already means " + meant + " in this space.");
        }
        projects.addAlias(project, alias);
        return recorded(true, caller, project, "project.alias_added");
    }

    /** Finds the registered project with this name, alias or path in each visible space. */
    public List<Project> named(Visibility visibility, String name) {
        return projects.withScope(visibility, names.scopeOf(visibility, name));
    }

    /** Finds a project by name in the named or default space, if the caller may write there. */
    public Project writable(Caller caller, @Nullable String space, String name) {
        return named(Visibility.of(caller.destination(space)), name).stream()
                .findFirst()
                .orElseThrow(() -> FieldChecks.notFound("project"));
    }

    /**
     * Takes the project's lock, for a change to its tasks or workspaces. Throws if the project is archived or the
     * caller may not write to its space.
     */
    public Project lockForWrite(Caller caller, Project project) {
        caller.writable(project.spaceId());
        Project locked = projects.lock(project);
        if (locked.archived()) {
            throw CairnException.conflict(
                    "project_archived", "The project is archived; PATCH /api/v1/projects/{name} makes it active.");
        }
        return locked;
    }

    /**
     * Validates a project's name or alias, and returns it without any {@code repo:} prefix. A name that holds a secret
     * or a planted instruction is refused, because names are shown to agents and sent to webhooks unchanged.
     */
    public String validName(String field, @Nullable String given) {
        String name = given == null ? "" : given.strip().replaceFirst("(?i)^repo:\\s*+", "");
        if (name.length() > MAX_NAME_CHARS
                || Scope.slug(name).isEmpty()
                || name.chars().anyMatch(c -> c == '/' || c == '\\' || Character.isISOControl(c))
                || redactor.redact(name).count() > 0
                || InjectionDetector.find(name).isPresent()) {
            throw CairnException.invalid(
                    "invalid_project_name",
                    field + " must be a plain name of 1 to " + MAX_NAME_CHARS
                            + " characters, with no slash, secret or instruction in it.");
        }
        return name;
    }

    /** Removes an alias. Returns false if the project has no such alias. */
    public boolean removeAlias(Caller caller, Project project, String alias) {
        return recorded(
                projects.removeAlias(project, Scope.ofProject(alias)), caller, project, "project.alias_removed");
    }

    /** Removes the link between a workspace (a working folder) and the project. Returns false if there is none. */
    public boolean unbind(Caller caller, Project project, long workspaceId) {
        return recorded(workspaces.unbind(project, workspaceId), caller, project, "project.workspace_unbound");
    }

    public Project setArchived(Caller caller, Project project, boolean archived) {
        recorded(archived != project.archived(), caller, project, archived ? "project.archived" : "project.reopened");
        return projects.setArchived(project, archived);
    }

    private boolean recorded(boolean changed, Caller caller, Project project, String action) {
        if (changed) {
            audit.record(
                    project.spaceId(),
                    caller.userId(),
                    action,
                    project.scopeRef().id());
        }
        return changed;
    }
}
