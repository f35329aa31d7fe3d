package dev.cairn.gateway.console.frame;

import java.util.List;

/** One part of the console. Each bean of this type is served. */
public interface ConsolePage {
    List<Route> routes();

    /** How many things wait here for the visitor. Every page shows it, so it must be cheap. */
    default long waiting(PageCall visit) {
        return 0;
    }

    Section section();
}
