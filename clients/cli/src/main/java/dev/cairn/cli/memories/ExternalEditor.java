package dev.cairn.cli.memories;

import dev.cairn.cli.command.TextInput;
import dev.cairn.core.error.CairnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Lets a person change a text in their own editor. */
final class ExternalEditor {
    private ExternalEditor() {}

    static String edit(String text) {
        String editor = Stream.of("VISUAL", "EDITOR")
                .map(System::getenv)
                .filter(command -> command != null && !command.isBlank())
                .findFirst()
                .orElseThrow(() -> CairnException.invalid(
                        "no_editor", "Give the new text or an option to change, or set EDITOR."));
        try {
            Path file = Files.createTempFile("cairn-memory", ".txt");
            try {
                Files.writeString(file, text + "\n");
                // A shell runs the editor, because the variable may hold a command line such as "code --wait".
                Process process = new ProcessBuilder("sh", "-c", editor + " \"$1\"", "sh", file.toString())
                        .inheritIO()
                        .start();
                if (process.onExit().join().exitValue() != 0) {
                    throw CairnException.invalid("editor_failed", "The editor failed, so nothing was changed.");
                }
                return new TextInput(file.toString()).readAll().strip();
            } finally {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw CairnException.invalid("editor_failed", "Cannot run the editor: " + e.getMessage());
        }
    }
}
