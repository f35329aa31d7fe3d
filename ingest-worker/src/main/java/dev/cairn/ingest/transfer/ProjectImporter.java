package dev.cairn.ingest.transfer;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.task.Project;
import dev.cairn.core.transfer.ProjectItem;
import dev.cairn.store.space.Shelves;
import dev.cairn.store.task.Projects;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

@Singleton
class ProjectImporter implements ItemImporter<ProjectItem> {
    private final Projects projects;
    private final Shelves shelves;

    ProjectImporter(Projects projects, Shelves shelves) {
        this.projects = projects;
        this.shelves = shelves;
    }

    @Override
    public Class<ProjectItem> type() {
        return ProjectItem.class;
    }

    @Override
    public Outcome apply(ProjectItem item, ImportStep step) {
        projects.lockNames(step.spaceId());
        Map<Scope, Scope> meanings = new HashMap<>();
        projects.aliases(step.space())
                .forEach(alias -> meanings.put(alias.alias(), alias.shelf().scope()));
        if (meanings.containsKey(item.scope())) {
            throw CairnException.conflict("alias_conflict", "Its name is an alias of another project in this space.");
        }
        List<Scope> aliases = new ArrayList<>();
        for (Scope alias : new LinkedHashSet<>(item.aliases())) {
            if (!meanings.containsKey(alias)
                    && !alias.equals(item.scope())
                    && shelves.find(step.spaceId(), alias).isEmpty()) {
                aliases.add(alias);
            } else if (!meanings.getOrDefault(alias, alias).equals(item.scope())) {
                step.leaveOut("alias_conflict", "One of its aliases means another project in this space.");
            }
        }
        Optional<Project> known = find(item.scope(), step);
        if (known.isPresent() && aliases.isEmpty()) {
            return Outcome.UNCHANGED;
        }
        step.write(() -> {
            Project project = known.orElseGet(
                    () -> projects.setArchived(projects.add(step.shelf(item.scope()), item.name()), item.archived()));
            aliases.forEach(alias -> projects.addAlias(project, alias));
        });
        return known.isPresent() ? Outcome.UPDATED : Outcome.ADDED;
    }

    Optional<Project> find(Scope scope, ImportStep step) {
        return projects.withScope(step.space(), scope).stream().findFirst();
    }

    /** Locks the project for a write to its tasks, registering it if the file has not. */
    Project open(Scope scope, ImportStep step) {
        projects.lockNames(step.spaceId());
        return projects.lock(find(scope, step)
                .orElseGet(() -> projects.add(step.shelf(scope), scope.name().substring("repo:".length()))));
    }
}
