package dev.cairn.evals.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** A user's own machine, with a temporary HOME, on which agents run against the stack. */
public record Laptop(Path home, Cli cli) {
    /** It lies in the build folder, because a sender in the background may still use it when a test ends. */
    public static Laptop of(User user, Stack stack) {
        try {
            Path home = Files.createTempDirectory(Files.createDirectories(Path.of("target", "laptops")), "home")
                    .toAbsolutePath();
            Map<String, String> environment = new HashMap<>(user.cli().environment());
            environment.keySet().retainAll(Set.of("PATH", "JAVA_HOME", "CAIRN_NO_BUILD", "CAIRN_TOKEN"));
            environment.put("HOME", home.toString());
            environment.put("CAIRN_HOME", home.resolve(".cairn").toString());
            environment.put("CAIRN_URL", stack.url().toString());
            // A loaded test machine must not make a hook give up.
            environment.put("CAIRN_HOOK_TIMEOUT", "100s");
            environment.put("CAIRN_HOOK_LLM_TIMEOUT", "100s");
            return new Laptop(home, new Cli(environment, home, ""));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Laptop with(String setting, String value) {
        return new Laptop(home, cli.with(Map.of(setting, value)));
    }

    /** A checkout, as far as hooks look at one. */
    public Path clone(String name, String remote) throws IOException {
        Path git = Files.createDirectories(home.resolve(name).resolve(".git"));
        Files.writeString(git.resolve("config"), "[remote \"origin\"]\n\turl = " + remote + "\n");
        return home.resolve(name);
    }

    public Chat open(String host, Path folder) {
        return new Chat(this, host, folder);
    }
}
