package dev.cairn.gateway.identity;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Names;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.gateway.spaces.Teams;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.identity.Departures;
import dev.cairn.store.identity.Tokens;
import dev.cairn.store.identity.Users;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Makes and removes users. An admin does that, and has no way into an account once it exists. */
@Singleton
class Accounts {
    private static final String FIRST_USER = "admin";

    private final Users users;
    private final Tokens tokens;
    private final Keyring keyring;
    private final Teams teams;
    private final Departures departures;
    private final AuditLog audit;
    private final Optional<String> adminToken;

    Accounts(
            Users users,
            Tokens tokens,
            Keyring keyring,
            Teams teams,
            Departures departures,
            AuditLog audit,
            @ConfigProperty(name = "cairn.admin.token") Optional<String> adminToken) {
        this.users = users;
        this.tokens = tokens;
        this.keyring = keyring;
        this.teams = teams;
        this.departures = departures;
        this.audit = audit;
        this.adminToken = adminToken;
    }

    /** A user with their first token. */
    record NewUser(String name, String token) {}

    /** Makes the first user, and keeps their token equal to the setting, so that changing it revokes the old one. */
    @Transactional
    void bootstrap(@Observes StartupEvent event) {
        String secret = adminToken.orElseThrow(
                () -> new IllegalStateException(
                        "CAIRN_ADMIN_TOKEN is not set. `cairn up` and compose generate one; set it when you start the jar yourself."));
        users.lock();
        tokens.setBootstrap(
                users.firstAdmin().orElseGet(() -> users.create(FIRST_USER, true)), FIRST_USER, secret.strip());
    }

    @Transactional
    NewUser add(Caller caller, String given) {
        caller.requireAdmin("add users");
        String name = Names.parse(given);
        long userId = users.create(name, false);
        audit.record(null, caller.userId(), "user.added", userId);
        return new NewUser(name, keyring.first(userId, name, caller.userId()).secret());
    }

    @Transactional
    Page<Users.User> list(Caller caller, PageRequest page) {
        caller.requireAdmin("list users");
        return users.list(page);
    }

    @Transactional
    Users.User setAdmin(Caller caller, String name, boolean admin) {
        caller.requireAdmin("appoint admins");
        Users.User user = changeable(name);
        audit.record(null, caller.userId(), admin ? "user.promoted" : "user.demoted", user.id());
        return users.setAdmin(user, admin);
    }

    @Transactional
    void remove(Caller caller, String name) {
        if (Names.fold(name).equals(caller.userName())) {
            caller.requireFullRights("delete an account");
        } else {
            caller.requireAdmin("delete another user");
        }
        Users.User user = changeable(name);
        teams.handOver(caller, user.id());
        departures.ofUser(user.id());
        audit.record(null, caller.userId(), "user.deleted", user.id());
    }

    private Users.User changeable(String name) {
        users.lock();
        Users.User user = users.require(name);
        if (users.firstAdmin().equals(Optional.of(user.id()))) {
            throw CairnException.conflict(
                    "first_admin",
                    "The first user owns CAIRN_ADMIN_TOKEN, and stays an admin for as long as the server exists.");
        }
        return user;
    }
}
