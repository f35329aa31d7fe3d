package dev.cairn.evals.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Prerequisite;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs each client's {@code check} script against this run's server. Each plays a support assistant for two end users. */
@BlackBox
@Tag(BlackBox.STANDALONE)
@Tag(BlackBox.RESTARTS)
class ClientsIT {
    private static final Path REPORTS = Path.of("target/failsafe-reports").toAbsolutePath();

    @Test
    void javaClientPassesItsChecks(Stack stack) {
        String out = check(stack, "java", "--reports-dir=" + REPORTS.resolve("java"));

        assertThat(out)
                .containsPattern("[1-9]\\d* tests successful")
                .contains(" 0 tests skipped", "characters, erased");
    }

    @Test
    void typescriptClientPassesItsChecks(Stack stack) {
        Prerequisite.node("the TypeScript client's tests, lint and type check");

        String out = check(stack, "typescript", "--test-reporter=tap");

        assertThat(out).containsPattern("# pass [1-9]").contains("# skipped 0", "characters, erased");
    }

    @Test
    void pythonClientPassesItsChecks(Stack stack) {
        Prerequisite.require(
                "the Python client's tests, ruff and mypy need Python 3.11 or newer with venv, as python3 or in PYTHON.",
                System.getenv().getOrDefault("PYTHON", "python3"),
                "-c",
                "import ensurepip, sys, venv; sys.exit(sys.version_info < (3, 11))");

        String out = check(stack, "python", "--junit-xml=" + REPORTS.resolve("python/pytest.xml"));

        assertThat(out).containsPattern("\\d+ passed").doesNotContain("skipped");
    }

    private static String check(Stack stack, String client, String option) {
        // Each test makes an account of its own, but the examples write as this admin.
        User admin = stack.newUser();
        stack.admin().put("/users/" + admin.name(), Body.of("admin", true)).expect(200);
        String out = admin.cli()
                .with(Map.of("CAIRN_URL", stack.url().toString()))
                .runScript("clients/" + client + "/check", option)
                .expect(0)
                .out();
        System.out.println(out);
        return out;
    }
}
