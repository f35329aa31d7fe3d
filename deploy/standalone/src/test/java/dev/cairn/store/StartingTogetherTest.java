package dev.cairn.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cairn.embedded.postgres.ThrowawayPostgres;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.eclipse.microprofile.config.Config;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;

/** The lock is PostgreSQL's, so threads with connections of their own contend for it as processes do. */
class StartingTogetherTest {
    private static final int SERVICES = 4;

    @Test
    void eachMigrationRunsOnceAndNoServiceGoesOnBeforeTheLast() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(SERVICES);
        try (ThrowawayPostgres postgres = ThrowawayPostgres.start()) {
            CyclicBarrier together = new CyclicBarrier(SERVICES);
            Callable<Integer> service = () -> {
                Flyway flyway = asAServiceHasIt(postgres);
                together.await();
                int ran = flyway.migrate().migrationsExecuted;
                assertThat(flyway.info().pending()).isEmpty();
                return ran;
            };

            int ran = 0;
            for (Future<Integer> started : threads.invokeAll(Collections.nCopies(SERVICES, service))) {
                ran += started.get();
            }

            List<MigrationInfo> applied =
                    List.of(asAServiceHasIt(postgres).info().applied());
            assertThat(applied)
                    .isNotEmpty()
                    .hasSize(ran)
                    .noneMatch(migration -> migration.getState().isFailed());
            assertThat(applied)
                    .map(MigrationInfo::getVersion)
                    .doesNotHaveDuplicates()
                    .isSorted();
        } finally {
            threads.shutdownNow();
        }
    }

    @Test
    void twoConnectionsThatShareASessionAreRefusedAsAPooler() throws Exception {
        try (ThrowawayPostgres postgres = ThrowawayPostgres.start();
                Connection session = DriverManager.getConnection(postgres.jdbcUrl())) {
            PGSimpleDataSource pooler = new PGSimpleDataSource() {
                @Override
                public Connection getConnection() {
                    return session;
                }
            };

            assertThatThrownBy(() -> PoolerCheck.requireOwnSessions(pooler)).hasMessageContaining("transaction mode");
        }
    }

    private static Flyway asAServiceHasIt(ThrowawayPostgres postgres) {
        Config config = new SmallRyeConfigBuilder()
                .withDefaultValue("quarkus.datasource.jdbc.url", postgres.jdbcUrl())
                .build();
        FluentConfiguration flyway = Flyway.configure();
        new Migrations(config).customize(flyway);
        return flyway.load();
    }
}
