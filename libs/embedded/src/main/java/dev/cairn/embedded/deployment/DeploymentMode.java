package dev.cairn.embedded.deployment;

import java.util.List;
import java.util.Locale;

/** The two ways to run on one machine: all services in one JVM, or each in its own with Kafka between them. */
public enum DeploymentMode {
    STANDALONE,
    CLUSTER;

    List<ServiceKind> services() {
        return switch (this) {
            case STANDALONE -> List.of(ServiceKind.STANDALONE);
            case CLUSTER -> List.of(ServiceKind.GATEWAY, ServiceKind.INGEST, ServiceKind.RETRIEVAL, ServiceKind.EVOLVE);
        };
    }

    ServiceKind frontEnd() {
        return services().get(0);
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
