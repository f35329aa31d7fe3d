package dev.cairn.cli.hook;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Provides the help for {@code cairn hook}. A well-formed call goes straight to {@link HookHandler}. */
@Command(
        name = "hook",
        description = "Answer an agent host's event, read as JSON from standard input. `cairn connect` registers it.")
public final class HookCommand implements Runnable {
    @Parameters(paramLabel = "EVENT", description = "The host's own name for it, such as UserPromptSubmit.")
    String event;

    @Option(names = "--host", required = true, paramLabel = "HOST", description = "Such as claude-code or codex.")
    String host;

    @Override
    public void run() {
        HookHandler.runAndExit(List.of(event, "--host", host));
    }
}
