package dev.cairn.gateway.console;

import jakarta.inject.Inject;

/** The base class of the console's pages. It gives each the current request, redirects, and waiting for a job. */
@ReportsRedactions
public abstract class ConsolePage {
    @Inject
    protected ConsoleRequest call;

    @Inject
    protected Redirects redirects;

    @Inject
    protected FormJobWaiter jobWaiter;
}
