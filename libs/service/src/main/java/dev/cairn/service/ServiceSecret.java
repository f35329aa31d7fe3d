package dev.cairn.service;

import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * Holds CAIRN_SERVICE_SECRET, with which Cairn's services authenticate to each other. If it is unset, nothing matches.
 */
@Singleton
public class ServiceSecret {
    private final String value;

    ServiceSecret(@ConfigProperty(name = "cairn.service.secret") Optional<String> value) {
        this.value = value.orElse("");
    }

    public String value() {
        return value;
    }

    boolean matches(String given) {
        return !value.isEmpty()
                && MessageDigest.isEqual(
                        given.getBytes(StandardCharsets.UTF_8), value.getBytes(StandardCharsets.UTF_8));
    }
}
