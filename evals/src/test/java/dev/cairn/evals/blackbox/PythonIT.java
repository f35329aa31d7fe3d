package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Cli;
import dev.cairn.evals.harness.Stack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs clients/python/check against this run's server: ruff, mypy and the client's own tests. */
@BlackBox
@Tag(BlackBox.STANDALONE)
@Tag(BlackBox.RESTARTS)
class PythonIT {
    private static final String MISSING =
            "the Python client's tests, ruff and mypy need Python 3.11 or newer with venv, as python3 or in PYTHON.";

    @Test
    void pythonClientPassesItsChecks(Stack stack) throws InterruptedException {
        if (!hasPython()) {
            assertThat(System.getenv("CI"))
                    .as("With CI=true nothing may be skipped, and " + MISSING)
                    .isNotEqualTo("true");
            System.err.println("SKIPPED: " + MISSING);
            abort(MISSING);
        }
        Cli shell = stack.admin().cli().with(Map.of("CAIRN_URL", stack.url().toString()));
        Path reports = Path.of("target/failsafe-reports/python/pytest.xml").toAbsolutePath();

        Cli.Run check = shell.runScript("clients/python/check", "--junit-xml=" + reports)
                .expect(0);

        assertThat(check.out()).containsPattern("\\d+ passed").doesNotContain("skipped");
        System.out.println(check.out());
    }

    private static boolean hasPython() throws InterruptedException {
        String python = System.getenv().getOrDefault("PYTHON", "python3");
        try {
            return new ProcessBuilder(python, "-c", "import ensurepip, sys, venv; sys.exit(sys.version_info < (3, 11))")
                            .redirectError(ProcessBuilder.Redirect.DISCARD)
                            .start()
                            .waitFor()
                    == 0;
        } catch (IOException notInstalled) {
            return false;
        }
    }
}
