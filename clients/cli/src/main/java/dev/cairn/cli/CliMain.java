package dev.cairn.cli;

import dev.cairn.cli.hook.HookHandler;
import java.util.List;

/** The jar's entry point. Hooks bypass {@link Cairn}, because picocli alone starts slower than a hook may run. */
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
