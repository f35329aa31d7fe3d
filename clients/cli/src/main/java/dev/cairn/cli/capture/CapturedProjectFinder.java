package dev.cairn.cli.capture;

import dev.cairn.cli.hosts.AgentProgram;
import dev.cairn.cli.json.LightJson;
import dev.cairn.cli.workspace.ProjectName;
import dev.cairn.cli.workspace.Workspace;
import dev.cairn.core.error.CairnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the project that a scope's captured conversations came from, by reading the {@link LogBookmark}s. It is fast
 * enough for hooks.
 */
public final class CapturedProjectFinder {
    private CapturedProjectFinder() {}

    /**
     * Returns the project of the scope's conversation whose log was read longest ago. Projects whose folders no longer
     * exist are left out.
     */
    public static Optional<ProjectName> firstIn(Path home, String scope) {
        return AgentProgram.all().stream()
                .flatMap(agent ->
                        CaptureFolder.files(CaptureFolder.of(home, agent).cursors()).stream())
                .map(file -> Map.entry(file, file.toFile().lastModified()))
                .sorted(Map.Entry.comparingByValue())
                .flatMap(bookmark -> project(bookmark.getKey(), scope).stream())
                .findFirst();
    }

    private static Optional<ProjectName> project(Path bookmark, String scope) {
        try {
            LightJson conversation =
                    LightJson.read(Files.readAllBytes(bookmark)).object("conversation");
            return conversation.texts("folders").stream()
                    .findFirst()
                    .filter(folder -> scope.equals(conversation.text("scope")))
                    .map(Path::of)
                    .filter(Files::isDirectory)
                    .map(folder -> Workspace.of(folder).project())
                    .filter(project ->
                            project.origin() != null && project.scope().equals(scope));
        } catch (IOException | CairnException | InvalidPathException damaged) {
            return Optional.empty();
        }
    }
}
