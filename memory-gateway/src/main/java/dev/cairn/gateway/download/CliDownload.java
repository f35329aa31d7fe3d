package dev.cairn.gateway.download;

import dev.cairn.core.error.CairnException;
import dev.cairn.service.Problems;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Serves the CLI. It takes no token, because an invited teammate needs the CLI to get one. */
@Singleton
public class CliDownload {
    public static final String PATH = "/download/cairn.jar";

    private static final int BEFORE_THE_GUARD = 1001;

    private final Optional<Path> jar;

    CliDownload(@ConfigProperty(name = "cairn.cli-jar") Optional<Path> jar) {
        this.jar = jar;
    }

    void install(@Observes Filters filters) {
        filters.register(this::route, BEFORE_THE_GUARD);
    }

    private void route(RoutingContext context) {
        if (context.request().method().equals(HttpMethod.GET)
                && PATH.equals(context.request().path())) {
            send(context);
        } else {
            context.next();
        }
    }

    private void send(RoutingContext context) {
        Optional<Path> present = jar.filter(Files::isRegularFile);
        if (present.isEmpty()) {
            Problems.from(CairnException.notFound(
                            "no_cli_jar",
                            "This server has no CLI to hand out. Set CAIRN_CLI_JAR to its cairn-cli.jar."))
                    .send(context);
            return;
        }
        var unused = context.response()
                .putHeader("Content-Type", "application/java-archive")
                .putHeader("Content-Disposition", "attachment; filename=\"cairn.jar\"")
                .sendFile(present.get().toString())
                .onFailure(context::fail);
    }
}
