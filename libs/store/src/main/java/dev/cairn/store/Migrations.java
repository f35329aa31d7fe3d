package dev.cairn.store;

import dev.cairn.core.error.CairnException;
import io.quarkus.flyway.FlywayConfigurationCustomizer;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import org.eclipse.microprofile.config.Config;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * Configures the Flyway migrations that every service runs at startup. Flyway's lock lets one service migrate while the
 * others wait.
 */
@Singleton
class Migrations implements FlywayConfigurationCustomizer {
    private static final int LOGIN_SECONDS = 5;
    private static final int FOR_EVER = -1;

    private final Config config;

    Migrations(Config config) {
        this.config = config;
    }

    /** Gives Flyway connections without the pool's time-outs, which would cut off the migration of a large table. */
    @Override
    public void customize(FluentConfiguration flyway) {
        PGSimpleDataSource withoutTimeouts = new PGSimpleDataSource();
        config.getOptionalValue("quarkus.datasource.username", String.class).ifPresent(withoutTimeouts::setUser);
        config.getOptionalValue("quarkus.datasource.password", String.class).ifPresent(withoutTimeouts::setPassword);
        withoutTimeouts.setUrl(config.getValue("quarkus.datasource.jdbc.url", String.class));
        withoutTimeouts.setLoginTimeout(LOGIN_SECONDS);
        withoutTimeouts.setLogServerErrorDetail(false);
        PoolerCheck.requireOwnSessions(withoutTimeouts);
        flyway.dataSource(withoutTimeouts).lockRetryCount(FOR_EVER).ignoreMigrationPatterns("*:future");
    }

    /**
     * Stops the service from starting if a newer Cairn has migrated the database. Flyway's own check for this is turned
     * off, since its message advises a repair that would hide the cause.
     */
    static void refuseNewerSchema(
            @Observes @Priority(Interceptor.Priority.PLATFORM_BEFORE) StartupEvent event, Flyway flyway) {
        for (MigrationInfo migration : flyway.info().applied()) {
            if (migration.getState() == MigrationState.FUTURE_SUCCESS) {
                throw CairnException.conflict(
                        "newer_schema",
                        "The database has schema version " + migration.getVersion()
                                + ", which a newer Cairn made. This one leaves it alone.");
            }
        }
    }
}
