package dev.cairn.gateway.http;

import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** The address to put in links and commands. */
@Singleton
public class ServerAddress {
    private final Optional<String> publicUrl;

    ServerAddress(@ConfigProperty(name = "cairn.public.url") Optional<String> publicUrl) {
        this.publicUrl = publicUrl;
    }

    /** The public one, else the one that this request used, which the guard has checked. It has no closing slash. */
    public String seenBy(HttpServerRequest request) {
        return publicUrl.orElse("http://" + request.authority()).strip().replaceFirst("/+$", "");
    }
}
