package dev.cairn.evals.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Assumptions;

/** A program that a test needs. Without it the test says so and is skipped, or with CI=true fails. */
public final class Prerequisite {
    private Prerequisite() {}

    public static void node(String forWhat) {
        require(
                forWhat + " need Node.js 20 or newer, with npm.",
                "sh",
                "-c",
                "command -v npm && node -e 'process.exit(+(parseInt(process.versions.node) < 20))'");
    }

    public static void require(String need, String... probe) {
        if (!succeeds(probe)) {
            assertThat(System.getenv("CI"))
                    .as("With CI=true nothing may be skipped, and " + need)
                    .isNotEqualTo("true");
            System.err.println("SKIPPED: " + need);
            Assumptions.abort(need);
        }
    }

    private static boolean succeeds(String... command) {
        try {
            return new ProcessBuilder(command)
                            .redirectErrorStream(true)
                            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                            .start()
                            .onExit()
                            .join()
                            .exitValue()
                    == 0;
        } catch (IOException notInstalled) {
            return false;
        }
    }
}
