package dev.cairn.cli.hook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.cli.capture.CaptureRules;
import dev.cairn.cli.hosts.Host;
import dev.cairn.cli.json.LightJson;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class HookToolCallTest {
    private static final Path SHOP = Path.of("/work/shop");

    @Test
    void commandAndOutputAreRedacted() {
        String secret = "DB_PASSWORD=" + "hunter2hunter2";
        LightJson response = new LightJson().with("llmContent", "Error: refused " + secret + "\nExit Code: 1");
        LightJson question = call(Host.GEMINI_CLI, "AfterTool", "command", secret + " make reset", response)
                .buildRequest(SHOP);

        assertThat(String.valueOf(question))
                .contains("make reset", "refused", "\"failed\":true")
                .doesNotContain("hunter2");
    }

    @Test
    void outputWithNoErrorIsNotSent() {
        LightJson response = new LightJson().with("stdout", "12 passed, 0 failed");
        assertThat(call(Host.CLAUDE_CODE, "PostToolUse", "command", "pytest", response)
                        .buildRequest(SHOP))
                .isNull();
    }

    @Test
    void onlyThePathsOfAPatchAreSent() {
        String patch = "*** Begin Patch\n*** Update File: src/a.py\n+print(1)\n*** End Patch";
        assertThat(String.valueOf(
                        call(Host.CODEX, "PreToolUse", "command", patch, null).buildRequest(SHOP)))
                .contains("[\"src/a.py\"]")
                .doesNotContain("print");
    }

    @Test
    void callThatReachesIntoAnExcludedFolderIsKeptBack() {
        CaptureRules rules = new CaptureRules(List.of(SHOP), List.of(Path.of("/work/nda")), null, List.of());
        Host host = Host.CLAUDE_CODE;

        assertThat(call(host, "PreToolUse", "file_path", "/work/nda/a.py", null).isAllowedBy(rules))
                .isFalse();
        assertThat(call(host, "PreToolUse", "command", "cd ../nda && make", null)
                        .isAllowedBy(rules))
                .isFalse();
        assertThat(call(host, "PreToolUse", "command", "/usr/bin/make >/dev/null", null)
                        .isAllowedBy(rules))
                .isTrue();
    }

    private static HookToolCall call(
            Host host, String event, String argument, String value, @Nullable LightJson response) {
        LightJson input = new LightJson()
                .with("tool_input", new LightJson().with(argument, value))
                .with("tool_response", response);
        return new HookToolCall(
                Objects.requireNonNull(host.event(event)), new HookInput(host, LightJson.read(input.toString()), SHOP));
    }
}
