package dev.cairn.embedded.command;

import dev.cairn.embedded.deployment.Deployment;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "down", description = "Stop the servers, keeping the data.")
final class DownCommand implements Callable<Integer> {
    @Override
    public Integer call() throws Exception {
        Deployment deployment = EmbeddedMain.deployment();
        System.out.println(
                deployment.down()
                        ? "Cairn has stopped. Its data stays in "
                                + deployment.home().root() + "."
                        : "Cairn is not running in " + deployment.home().root() + ".");
        return 0;
    }
}
