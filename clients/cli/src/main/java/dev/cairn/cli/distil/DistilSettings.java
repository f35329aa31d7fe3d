package dev.cairn.cli.distil;

import dev.cairn.cli.capture.CaptureFolder;
import dev.cairn.cli.hosts.Host;
import dev.cairn.core.error.CairnException;
import dev.cairn.formats.settings.EnvFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * The settings that {@code cairn connect --distill} saved for a host. Without them, the host's model is never run.
 *
 * @param program where the host's command was found, since a hook may have a shorter PATH than a terminal
 * @param model the model's name, or empty for the host's default
 */
public record DistilSettings(String program, String model, int dailyCalls) {
    private static final String PROGRAM = "PROGRAM";
    private static final String MODEL = "MODEL";
    private static final String DAILY_CALLS = "DAILY_CALLS";

    public static boolean isOn(Path home, Host host) {
        return Files.exists(file(home, host));
    }

    static Optional<DistilSettings> read(Path home, Host host) {
        Map<String, String> values = EnvFile.read(file(home, host));
        if (values.isEmpty()) {
            return Optional.empty();
        }
        String program = values.getOrDefault(PROGRAM, "");
        String calls = values.getOrDefault(DAILY_CALLS, "");
        if (program.isEmpty() || !calls.matches("\\d{1,9}")) {
            throw CairnException.invalid(
                    "unreadable_settings",
                    file(home, host) + " is damaged. Delete it, and run `cairn connect " + host + " --distill`.");
        }
        return Optional.of(new DistilSettings(program, values.getOrDefault(MODEL, ""), Integer.parseInt(calls)));
    }

    static Path file(Path home, Host host) {
        return CaptureFolder.of(home, host).root().resolve("distill.env");
    }

    /**
     * Returns the saved path of the host's command. If the command is no longer there, as after an upgrade of Node.js,
     * it returns the bare name, to be looked up on the PATH.
     */
    String currentProgram() {
        Path found = Path.of(program);
        return Files.isExecutable(found) ? program : String.valueOf(found.getFileName());
    }

    void write(Path home, Host host) throws IOException {
        // Writing an empty file first creates the folder, which only its owner may enter.
        CaptureFolder.of(home, host).write(file(home, host), "");
        EnvFile.write(
                file(home, host), Map.of(PROGRAM, program, MODEL, model, DAILY_CALLS, String.valueOf(dailyCalls)));
    }
}
