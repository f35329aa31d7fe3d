package dev.cairn.embedded.command;

import dev.cairn.core.json.Json;
import dev.cairn.embedded.deployment.Status;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "status", description = "Show which servers run. Without --json, exits with 1 unless all are ready.")
final class StatusCommand implements Callable<Integer> {
    @Option(names = "--json", description = "Print {ready, url, mode, processes: [{name, pid, port}], stopped}.")
    boolean json;

    @Override
    public Integer call() throws Exception {
        Status status = Main.deployment().status();
        if (json) {
            System.out.println(Json.write(status));
            return 0;
        }
        if (status.processes().isEmpty()) {
            System.out.println("Cairn is not running. Start it with `" + up(status) + "`.");
            return 1;
        }
        System.out.println("Cairn is " + (status.ready() ? "ready" : "not ready") + " at " + status.url());
        for (Status.Running process : status.processes()) {
            String port = process.port() == null ? "" : "port " + process.port();
            System.out.printf("  %-18s pid %-8d %s%n", process.name(), process.pid(), port);
        }
        status.stopped().forEach(name -> System.out.printf("  %-18s stopped%n", name));
        if (!status.ready()) {
            System.out.println("`cairn logs` shows why, and `" + up(status) + "` starts what has stopped.");
        }
        return status.ready() ? 0 : 1;
    }

    private static String up(Status status) {
        return "cluster".equals(status.mode()) ? "cairn up --cluster" : "cairn up";
    }
}
