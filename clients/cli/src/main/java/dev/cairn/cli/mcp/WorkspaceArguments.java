package dev.cairn.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.cli.transcript.TranscriptInput;
import dev.cairn.cli.workspace.GitState;
import dev.cairn.cli.workspace.ProjectName;
import dev.cairn.cli.workspace.ScopeResolver;
import dev.cairn.cli.workspace.Workspace;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells the task tools where the agent works, which the server cannot see for itself. */
final class WorkspaceArguments {
    private static final String PATH = "workspace_path";
    private static final String SNAPSHOT = "repo_snapshot";

    /** The tools that need a workspace. The others take a missing one to mean all workspaces. */
    private static final Set<String> NEED_A_WORKSPACE = Set.of(
            "continuity_begin", "continuity_checkpoint", "continuity_resume", "continuity_list", "continuity_bind");

    private WorkspaceArguments() {}

    /** The folder that a call names, if it names one. */
    static List<Path> named(JsonNode arguments) {
        String given = arguments.path(PATH).asText("").strip();
        return given.isEmpty() ? List.of() : List.of(TranscriptInput.path(given));
    }

    /** What the agent gave stays as it is, except that a relative path is made absolute. */
    static void complete(String tool, ObjectNode arguments, Supplier<List<Path>> open) {
        String project = arguments.path("project").asText("").strip();
        if (tool.equals("context_session_start")
                && named(arguments).isEmpty()
                && project.matches("(/|\\w:[/\\\\]).*")) {
            // The project is named by its folder, whose remote tells the server which project that is.
            arguments.put(PATH, project);
        }
        String given = arguments.path(PATH).asText("").strip();
        if (given.isEmpty() && !NEED_A_WORKSPACE.contains(tool)) {
            return;
        }
        Path named = TranscriptInput.path(given);
        if (!named.isAbsolute()) {
            Path base = workingFolder(open.get());
            if (base == null) {
                return;
            }
            named = base.resolve(named);
        }
        // To the server a path is only a name, and this one may be another machine's.
        if (!Files.isDirectory(named)) {
            return;
        }
        Path folder = named.normalize();
        if (!Path.of(given).isAbsolute()) {
            arguments.put(PATH, folder.toString());
        }
        if (arguments.path(SNAPSHOT).isEmpty()) {
            GitState.of(folder).ifPresent(state -> arguments.set(SNAPSHOT, Json.tree(state)));
        }
    }

    /**
     * An agent that names its project by the plain name means the one that it works in, and not another that had the
     * name first.
     */
    static void resolveProjectNames(ObjectNode arguments, Supplier<List<Path>> open, Supplier<ScopeResolver> scopes) {
        for (String field : List.of("scope", "project", "project_hint")) {
            String given = arguments.path(field).asText("").strip().replaceFirst("(?i)^repo:", "");
            if (given.isEmpty()
                    || (field.equals("scope")
                            && given.equals(arguments.path(field).asText().strip()))) {
                continue;
            }
            List<Path> named = named(arguments);
            Path folder = named.isEmpty() ? workingFolder(open.get()) : named.get(0);
            ProjectName project = folder == null || !Files.isDirectory(folder)
                    ? ProjectName.GLOBAL
                    : Workspace.of(folder).project();
            if (project.scope().equals("repo:" + Scope.slug(given))) {
                String scope = scopes.get().scope(project);
                if (!scope.equals(project.scope())) {
                    arguments.put(field, scope);
                }
            }
        }
    }

    /**
     * The bridge's own folder if it is inside one that the host has open. Null if several are open and none holds it.
     */
    private static @Nullable Path workingFolder(List<Path> open) {
        Path own = Path.of("").toAbsolutePath();
        if (open.stream().anyMatch(own::startsWith)) {
            return own;
        }
        return open.size() == 1 ? open.get(0).toAbsolutePath() : null;
    }
}
