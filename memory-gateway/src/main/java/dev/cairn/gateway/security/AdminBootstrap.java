package dev.cairn.gateway.security;

import dev.cairn.domain.identity.UserService;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/**
 * Creates the first user and their token at start-up. The gateway does it, because only it is given CAIRN_ADMIN_TOKEN.
 */
@Singleton
class AdminBootstrap {
    void create(@Observes StartupEvent event, UserService users) {
        users.bootstrap();
    }
}
