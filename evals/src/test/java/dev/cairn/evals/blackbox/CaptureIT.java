package dev.cairn.evals.blackbox;

import static dev.cairn.evals.blackbox.Shop.awaitSaid;
import static dev.cairn.evals.blackbox.Shop.said;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Chat;
import dev.cairn.evals.harness.Laptop;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@BlackBox
@Tag(BlackBox.STANDALONE)
class CaptureIT {
    @Test
    void excludedAndPausedWorkNeverReachesTheServer(User ann, Stack stack) throws IOException {
        Laptop laptop = Laptop.of(ann, stack);
        Path secret = laptop.clone("secret", "git@git.example.com:acme/secret.git");
        Chat excluded = laptop.open("claude-code", secret).say("The heron plan is confidential.");
        Chat open = laptop.open("claude-code", laptop.clone("shop", Shop.SSH)).say("The heron nests by the pond.");

        laptop.cli()
                .run("capture", "--once", "--since", "2020-01-01", "--exclude", secret.toString())
                .expect(0);
        long seen = ann.get("/hooks/agents").number("items.0.captured_turns");
        assertThat(excluded.hook("SessionStart") + excluded.prompt("Tell me of the heron by the pond."))
                .isEmpty();
        laptop.cli().run("capture", "pause").expect(0);
        assertThat(open.say("The heron was seen during the pause.").start()).isEmpty();
        laptop.cli().run("capture", "resume").expect(0);
        open.say("The heron has left.").stop();

        awaitSaid(ann, "left", 1);
        assertThat(seen).isEqualTo(1);
        assertThat(said(ann, "heron")).containsExactlyInAnyOrder("The heron nests by the pond.", "The heron has left.");
        assertThat(laptop.cli()
                        .run("capture", "status", "--host", "claude-code", "--json")
                        .text("items.0.exclude.0"))
                .isEqualTo(secret.toString());
    }
}
