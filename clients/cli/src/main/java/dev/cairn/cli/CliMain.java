package dev.cairn.cli;

import dev.cairn.cli.hook.HookHandler;
import java.util.List;

/**
 * The jar's entry point. It sends {@code cairn hook} straight to {@link HookHandler}, because picocli takes longer to
 * start than a hook may run. Every other command goes to {@link Cairn}.
 */
public final class CliMain {
    private CliMain() {}

    public static void main(String[] args) {
        List<String> words = List.of(args);
        if (args.length > 1 && args[0].equals("hook") && !words.contains("--help") && !words.contains("-h")) {
            HookHandler.runAndExit(words.subList(1, args.length));
        } else {
            Cairn.main(args);
        }
    }
}
