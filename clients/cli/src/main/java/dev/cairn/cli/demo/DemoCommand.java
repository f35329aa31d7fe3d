package dev.cairn.cli.demo;

import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.http.Api;
import dev.cairn.core.error.CairnException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description =
                "Fill a space of its own with an invented project: a reversed decision, a solved error and an open item.")
public final class DemoCommand extends ApiCommand {
    @Option(names = "--space", paramLabel = "NAME", description = "The new space's name; demo by default.")
    String space = "demo";

    private record NewSpace(String name) {}

    private record DemoResult(String space, String scope, int requests) {}

    @Override
    protected ExitCode run(Api api) {
        String name = create(api);
        note("Filling the space " + name + " with Lantern, an invented booking service.");
        int requests = new DemoPlayer(api, name).play();

        return print(new DemoResult(name, DemoPlayer.SCOPE, requests), """
                The space %1$s is ready. Next:
                  cairn open --space %1$s    what an agent is told about it, and why
                  cairn search --space %1$s "How are confirmation emails sent?"
                  cairn space delete %1$s --yes    when you have seen enough
                Until it is deleted, a search of every space and scope finds the invented project too.""".formatted(name));
    }

    /** Creates the demo's space. An existing space is refused, so that invented facts never mix with real ones. */
    private String create(Api api) {
        try {
            return api.post("/spaces", new NewSpace(space)).path("name").asText();
        } catch (CairnException refused) {
            if (refused.kind() != CairnException.Kind.CONFLICT) {
                throw refused;
            }
            throw CairnException.conflict(
                    refused.code(), "There is a space named " + space + " already. Name a new one with --space.");
        }
    }
}
