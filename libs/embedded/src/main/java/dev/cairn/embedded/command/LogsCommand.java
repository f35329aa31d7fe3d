package dev.cairn.embedded.command;

import dev.cairn.core.error.CairnException;
import dev.cairn.embedded.deployment.CairnHome;
import dev.cairn.embedded.process.LogTail;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "logs", description = "Show the end of the servers' logs.")
final class LogsCommand implements Callable<Integer> {
    private static final Duration POLL = Duration.ofMillis(250);

    @Parameters(paramLabel = "PROCESS", description = "Names as `cairn status` gives them. Default: all.")
    List<String> names = new ArrayList<>();

    @Option(
            names = {"-n", "--lines"},
            defaultValue = "100",
            description = "Lines of each log. Default: ${DEFAULT-VALUE}.")
    int lines;

    @Option(
            names = {"-f", "--follow"},
            description = "Keep printing new lines until interrupted.")
    boolean follow;

    @Override
    public Integer call() throws Exception {
        if (lines < 0) {
            throw CairnException.invalid("invalid_option", "--lines must be 0 or more.");
        }
        CairnHome home = EmbeddedMain.deployment().home();
        List<String> logged = home.logged();
        if (logged.isEmpty()) {
            System.out.println("There are no logs in " + home.root() + " yet. `cairn up` starts the servers.");
            return 0;
        }
        Map<String, LogTail> logs = new LinkedHashMap<>();
        for (String name : names.isEmpty() ? logged : names) {
            if (!logged.contains(name)) {
                throw CairnException.notFound(
                        "no_such_log", "There is no log of " + name + ". Choose from: " + String.join(", ", logged));
            }
            LogTail log = new LogTail(home.log(name));
            logs.put(name, log);
            print(name, log.lastLines(lines));
        }
        while (follow && !System.out.checkError()) {
            Thread.sleep(POLL.toMillis());
            for (Map.Entry<String, LogTail> log : logs.entrySet()) {
                print(log.getKey(), log.getValue().newLines());
            }
        }
        return 0;
    }

    private void print(String name, List<String> text) {
        text.forEach(line -> System.out.println(names.size() == 1 ? line : name + " | " + line));
    }
}
