package dev.cairn.cli.command;

import dev.cairn.cli.http.Api;
import dev.cairn.formats.settings.Endpoint;
import dev.cairn.formats.settings.Settings;

/** A subcommand that calls the server. */
public abstract class ApiCommand extends PrintingCommand {
    protected abstract ExitCode run(Api api);

    @Override
    protected final ExitCode run() {
        return run(new Api(endpoint()));
    }

    protected Endpoint endpoint() {
        return Endpoint.of(Settings.load());
    }
}
