package dev.cairn.cli.command;

import dev.cairn.cli.http.Api;
import dev.cairn.cli.http.Connection;
import dev.cairn.core.settings.Endpoint;
import dev.cairn.core.settings.Settings;

/** A subcommand that calls the server. */
public abstract class ApiCommand extends PrintingCommand {
    protected abstract Exit run(Api api);

    @Override
    protected final Exit run() {
        return run(new Api(new Connection(endpoint())));
    }

    protected Endpoint endpoint() {
        return Endpoint.of(Settings.load());
    }
}
