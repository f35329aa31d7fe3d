package dev.cairn.embedded.command;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.json.Json;
import dev.cairn.embedded.deployment.Deployment;
import dev.cairn.embedded.deployment.HomeStatus;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "status",
        description =
                "Show which servers run, and what is degraded. Without --json, exits with 1 unless all are ready.")
final class StatusCommand implements Callable<Integer> {
    @Option(
            names = "--json",
            description = "Print {ready, url, mode, database, processes: [{name, pid, port}], stopped, notices}.")
    boolean json;

    @Override
    public Integer call() throws Exception {
        Deployment deployment = EmbeddedMain.deployment();
        HomeStatus status = deployment.status();
        if (json) {
            ObjectNode report = Json.MAPPER.valueToTree(status);
            report.putPOJO("notices", status.ready() ? deployment.notices(status) : List.of());
            System.out.println(Json.write(report));
            return 0;
        }
        if (status.processes().isEmpty()) {
            System.out.println("Cairn is not running. Start it with `" + up(status) + "`.");
            return 1;
        }
        System.out.println("Cairn is " + (status.ready() ? "ready" : "not ready") + " at " + status.url());
        for (HomeStatus.Running process : status.processes()) {
            String port = process.port() == null ? "" : "port " + process.port();
            System.out.printf("  %-18s pid %-8d %s%n", process.name(), process.pid(), port);
        }
        status.stopped().forEach(name -> System.out.printf("  %-18s stopped%n", name));
        if (status.database() != null) {
            System.out.println("Database: " + status.database());
        }
        deployment.notices(status).forEach(notice -> System.out.println("Note: " + notice));
        if (!status.ready()) {
            System.out.println("`cairn logs` shows why, and `" + up(status) + "` starts what has stopped.");
        }
        return status.ready() ? 0 : 1;
    }

    private static String up(HomeStatus status) {
        return "cluster".equals(status.mode()) ? "cairn up --cluster" : "cairn up";
    }
}
