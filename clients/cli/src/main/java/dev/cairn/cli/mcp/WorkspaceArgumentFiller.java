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

/** Adds the working folder and its git state to tool calls, since the server cannot see the agent's machine. */
final class WorkspaceArgumentFiller {
    private static final String PATH = "workspace_path";
    private static final String SNAPSHOT = "repo_snapshot";

    /**
     * The tools for which a missing {@code workspace_path} is filled in. Other tools take a missing path to mean all
     * workspaces.
     */
    private static final Set<String> NEED_A_WORKSPACE = Set.of(
            "continuity_begin", "continuity_checkpoint", "continuity_resume", "continuity_list", "continuity_bind");

    private WorkspaceArgumentFiller() {}

    /** Returns the call's {@code workspace_path} as a list of one folder, or an empty list. */
    static List<Path> named(JsonNode arguments) {
        String given = arguments.path(PATH).asText("").strip();
        return given.isEmpty() ? List.of() : List.of(TranscriptInput.path(given));
    }

    /**
     * Completes a call's arguments in place. It fills in {@code workspace_path} if the tool needs one, and makes a
     * relative path absolute. If the call then has a folder but no {@code repo_snapshot}, it adds the folder's git
     * state.
     */
    static void complete(String tool, ObjectNode arguments, Supplier<List<Path>> open) {
        String project = arguments.path("project").asText("").strip();
        if (tool.equals("context_session_start")
                && named(arguments).isEmpty()
                && project.matches("(/|\\w:[/\\\\]).*")) {
            // The agent gave a folder as the project. Its git remote lets the server identify the project.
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
        // A folder that does not exist here may be on another machine, so it is passed on unchanged.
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
     * Where an argument names the project that the agent works in, replaces the name with the scope that the server
     * gave that project. This changes something only if another project with the same name was registered first.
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
     * Chooses the folder that the agent works in, given the folders that its host has open. That is this process's
     * working folder if it is inside an open folder, or else the only open folder. Returns null if neither applies.
     */
    private static @Nullable Path workingFolder(List<Path> open) {
        Path own = Path.of("").toAbsolutePath();
        if (open.stream().anyMatch(own::startsWith)) {
            return own;
        }
        return open.size() == 1 ? open.get(0).toAbsolutePath() : null;
    }
}
