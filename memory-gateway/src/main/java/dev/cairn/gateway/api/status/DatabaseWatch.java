package dev.cairn.gateway.api.status;

import dev.cairn.store.DatabaseMonitor;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Runs the database monitor. Only the gateway does, since it is the service that callers wait for. */
@Singleton
class DatabaseWatch {
    private final Thread thread;

    DatabaseWatch(DatabaseMonitor monitor) {
        thread = new Thread(monitor::watch, "database-pulse");
        thread.setDaemon(true);
    }

    void start(@Observes StartupEvent event) {
        thread.start();
    }

    void stop(@Observes ShutdownEvent event) {
        thread.interrupt();
    }
}
