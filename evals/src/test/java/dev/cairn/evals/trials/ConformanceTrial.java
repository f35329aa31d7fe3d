package dev.cairn.evals.trials;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Needs Node.js 22. */
@BlackBox
class ConformanceTrial {
    @Test
    void passesTheMcpConformanceScenariosThatApply(Stack stack, User ann) {
        String out = ann.agent()
                .cli()
                .with(Map.of("CAIRN_URL", stack.url().toString()))
                .runScript("evals/mcp/run", "conformance")
                .expect(0)
                .out();

        System.out.println(out);
        assertThat(out).containsPattern("(?m)^[1-9]\\d* passed, 0 failed");
    }
}
