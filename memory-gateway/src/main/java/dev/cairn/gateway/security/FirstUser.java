package dev.cairn.gateway.security;

import dev.cairn.domain.identity.UserService;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Makes the first user when the gateway starts. The workers are not given the admin's token. */
@Singleton
class FirstUser {
    void create(@Observes StartupEvent event, UserService users) {
        users.bootstrap();
    }
}
