package dev.cairn.embedded.deployment;

import java.util.List;
import java.util.Locale;

/** The two ways to run on one machine. */
public enum Mode {
    STANDALONE,
    CLUSTER;

    List<Service> services() {
        return switch (this) {
            case STANDALONE -> List.of(Service.STANDALONE);
            case CLUSTER -> List.of(Service.GATEWAY, Service.INGEST, Service.RETRIEVAL, Service.EVOLVE);
        };
    }

    Service entrance() {
        return services().get(0);
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
