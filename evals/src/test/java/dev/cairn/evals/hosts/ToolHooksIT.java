package dev.cairn.evals.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.Laptop;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a real host's model is told beside a command and beside its error. */
@RealHosts
class ToolHooksIT {
    private static final String SCOPE = "repo:acme-shop";
    private static final String RULE = "Never run git gc here, because the wombat mirror shares its objects.";
    private static final String FIX =
            "When git says that it does not have any commits yet, fetch the numbat branch first.";

    @Test
    void claudeCode(User ann, Stack stack) throws IOException {
        isToldAtTheMomentOfAction(ann, new RealClaudeCode(Laptop.of(ann, stack)));
    }

    @Test
    void codex(User ann, Stack stack) throws IOException {
        isToldAtTheMomentOfAction(ann, new RealCodex(Laptop.of(ann, stack)));
    }

    @Test
    void geminiCli(User ann, Stack stack) throws IOException {
        isToldAtTheMomentOfAction(ann, new RealGeminiCli(Laptop.of(ann, stack)));
    }

    @Test
    void opencode(User ann, Stack stack) throws IOException {
        isToldAtTheMomentOfAction(ann, new RealOpencode(Laptop.of(ann, stack)));
    }

    /** The memories are saved after the prompt, so that nothing but a tool hook can have brought them. */
    private static void isToldAtTheMomentOfAction(User ann, RealHost host) throws IOException {
        host.connect();
        Path shop = host.checkout("shop", "https://example.test/acme/shop.git");

        RealHost.Conversation conversation = host.run(
                shop,
                "Tidy up.",
                Step.shell("git gc").after(() -> List.of(RULE, FIX).forEach(text -> ann.remember(SCOPE, text))),
                Step.shell("git log"),
                Step.shell("git gc --quiet"),
                Step.say("Done."));

        assertThat(conversation.requests().get(1).text()).contains(RULE).doesNotContain(FIX);
        assertThat(conversation.last())
                .containsOnlyOnce(RULE)
                .containsOnlyOnce(FIX)
                .doesNotContain("cairn_hook");
    }
}
