package dev.cairn.cli.accounts;

import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.http.Api;
import dev.cairn.core.error.CairnException;
import picocli.CommandLine.Option;

/** A command that deletes something for good, and so needs {@code --yes}. */
abstract class PermanentDeleteCommand extends ApiCommand {
    @Option(names = "--yes", description = "Go ahead. It cannot be undone.")
    boolean yes;

    record Deleted(String deleted) {}

    final ExitCode delete(Api api, String collection, String name, String consequence) {
        if (!yes) {
            throw CairnException.invalid(
                    "confirmation_required", "This erases " + consequence + ", for good. Add --yes to go ahead.");
        }
        api.delete(collection + "/" + Api.escape(name));
        return print(new Deleted(name), "Deleted " + name + ".");
    }
}
