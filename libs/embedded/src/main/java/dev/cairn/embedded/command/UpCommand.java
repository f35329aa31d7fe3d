package dev.cairn.embedded.command;

import dev.cairn.embedded.deployment.Deployment;
import dev.cairn.embedded.deployment.DeploymentMode;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "up", description = "Install what is missing, and start whatever is not running or has changed.")
final class UpCommand implements Callable<Integer> {
    @Option(names = "--cluster", description = "Run Kafka, and each of the four services in a process of its own.")
    boolean cluster;

    @Option(
            names = "--as-before",
            hidden = true,
            description = "For hooks: repeat the last up, unless down came since.")
    boolean asBefore;

    @Override
    public Integer call() throws Exception {
        Deployment deployment = EmbeddedMain.deployment();
        DeploymentMode mode = cluster ? DeploymentMode.CLUSTER : DeploymentMode.STANDALONE;
        Path distribution = EmbeddedMain.distribution();
        String cairn = System.getProperty("cairn.command", "cairn");

        if (asBefore) {
            return deployment.upAsBefore(distribution) ? 0 : 1;
        }
        Deployment.Ready ready = deployment.up(distribution, mode);

        System.out.println("Cairn is ready (" + mode.label() + ").");
        System.out.println("  Console  " + ready.signInLink());
        System.out.println("           It signs you in once; `" + cairn + " open` prints another link.");
        System.out.println("  MCP      " + ready.url() + "/mcp");
        System.out.println(
                "  Token    CAIRN_ADMIN_TOKEN in " + deployment.home().secrets());
        ready.notices().forEach(notice -> System.out.println("Note: " + notice));
        System.out.println("Next:");
        System.out.println("  " + cairn + " connect claude-code     (or codex, cursor and others)");
        System.out.println("  " + cairn + " remember \"We deploy on Tuesdays, never on Fridays.\"");
        System.out.println("  " + cairn + " search \"When do we deploy?\"");
        return 0;
    }
}
