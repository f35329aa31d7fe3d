package dev.cairn.evals.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.Cli;
import dev.cairn.evals.harness.Laptop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A pinned agent host on a {@link Laptop}, run headless against a {@link ScriptedModel}. It gets the laptop's HOME, a
 * made-up key, and nothing of the environment that runs the tests.
 */
abstract class RealHost {
    /**
     * One run of the host.
     *
     * @param requests those that offered tools, in order
     */
    record Conversation(List<ModelRequest> requests, Cli.Run output) {
        String first() {
            return requests.get(0).text();
        }

        String last() {
            return requests.get(requests.size() - 1).text();
        }
    }

    final Laptop laptop;
    final ScriptedModel model;
    private final HostPackage hostPackage;
    private final Path programs;

    RealHost(HostPackage hostPackage, ScriptedModel.Wire wire, Laptop laptop) throws IOException {
        this.hostPackage = hostPackage;
        this.laptop = laptop;
        programs = Files.createDirectories(laptop.home().resolve("bin"));
        link(hostPackage.command, hostPackage.program());
        link("java", Path.of(System.getProperty("java.home"), "bin", "java"));
        for (String program : List.of("node", "git")) {
            link(program, HostPackage.onPath(program).orElseThrow());
        }
        model = new ScriptedModel(wire);
    }

    /** The variables that point the host at the scripted model and turn its telemetry off. */
    abstract Map<String, String> variables();

    /** The arguments that run one prompt, with the shell allowed and nothing else. */
    abstract List<String> headless(String prompt, List<String> options);

    /** The options that carry on with the folder's last conversation. */
    abstract List<String> resuming();

    /** The options with which a user lets the agent erase. */
    abstract List<String> allowingErasure();

    String id() {
        return hostPackage.id;
    }

    /** {@code ./cairn} in a terminal where the host is installed and signed in. */
    Cli cairn() {
        Map<String, String> environment = new HashMap<>(variables());
        environment.put("PATH", programs + ":/usr/bin:/bin");
        // Whatever a host would fetch from the internet goes to the scripted model, which refuses it.
        environment.put("HTTPS_PROXY", model.url());
        environment.put("NO_PROXY", "127.0.0.1,localhost");
        return laptop.cli().with(environment);
    }

    /** The host's own program. Like a user's, it has no token of Cairn's in its environment. */
    Cli program() {
        Map<String, String> environment = new HashMap<>(cairn().environment());
        environment.keySet().removeAll(List.of("CAIRN_TOKEN", "CAIRN_URL"));
        return new Cli(environment, laptop.home(), "", programs.resolve(hostPackage.command));
    }

    /** Runs {@code cairn connect}, and does what it leaves to the user. */
    Cli.Run connect(String... options) throws IOException {
        return cairn().run(words(List.of("connect", id()), List.of(options)).toArray(String[]::new))
                .expect(0);
    }

    /** A new git checkout in the laptop's home. The remote need not exist. */
    Path checkout(String name, String remote) throws IOException {
        Path folder = Files.createDirectories(laptop.home().resolve(name));
        Cli git = cairn().through(programs.resolve("git")).in(folder);
        git.run("init", "-q").expect(0);
        git.run("remote", "add", "origin", remote).expect(0);
        return folder;
    }

    Conversation run(Path folder, String prompt, Step... script) {
        return run(folder, List.of(), prompt, script);
    }

    Conversation resume(Path folder, String prompt, Step... script) {
        return run(folder, resuming(), prompt, script);
    }

    Conversation run(Path folder, List<String> options, String prompt, Step... script) {
        int earlier = model.requests().size();
        model.play(List.of(script));
        Cli.Run output = program()
                .in(folder)
                .run(headless(prompt, options).toArray(String[]::new))
                .expect(0);
        assertThat(model.unplayed()).as("Steps left after %s", output).isEmpty();
        return new Conversation(
                model.requests().stream()
                        .skip(earlier)
                        .filter(model::offersTools)
                        .toList(),
                output);
    }

    /** Writes a file in the laptop's home. */
    final Path write(String file, Object content) throws IOException {
        Path path = laptop.home().resolve(file);
        Files.createDirectories(path.getParent());
        return Files.writeString(path, content.toString());
    }

    @SafeVarargs
    static List<String> words(List<String> first, List<String>... more) {
        List<String> words = new ArrayList<>(first);
        for (List<String> next : more) {
            words.addAll(next);
        }
        return words;
    }

    private void link(String name, Path target) throws IOException {
        Files.deleteIfExists(programs.resolve(name));
        Files.createSymbolicLink(programs.resolve(name), target);
    }
}
