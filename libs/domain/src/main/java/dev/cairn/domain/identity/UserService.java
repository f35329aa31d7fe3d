package dev.cairn.domain.identity;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.AccountNames;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.store.audit.AuditLog;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * Adds, lists, promotes and removes users. A server admin manages accounts, but cannot get a token for an existing
 * account.
 */
@Singleton
public class UserService {
    private static final String FIRST_USER = "admin";

    private final UserRepository users;
    private final TokenRepository tokens;
    private final TokenService tokenService;
    private final SpaceService spaceService;

    private final AuditLog audit;
    private final Optional<String> adminToken;

    UserService(
            UserRepository users,
            TokenRepository tokens,
            TokenService tokenService,
            SpaceService spaceService,
            AuditLog audit,
            @ConfigProperty(name = "cairn.admin.token") Optional<String> adminToken) {
        this.users = users;
        this.tokens = tokens;
        this.tokenService = tokenService;
        this.spaceService = spaceService;

        this.audit = audit;
        this.adminToken = adminToken;
    }

    public record User(long id, String name, boolean admin, Instant createdAt) {}

    /** A user with their first token. */
    public record NewUser(String name, String token) {}

    /**
     * Creates the first user if there is none, and sets their token to CAIRN_ADMIN_TOKEN. Changing the setting
     * therefore revokes the old token.
     */
    @Transactional
    public void bootstrap() {
        String secret = adminToken.orElseThrow(
                () -> new IllegalStateException(
                        "CAIRN_ADMIN_TOKEN is not set. `cairn up` and compose generate one; set it when you start the jar yourself."));
        users.lock();
        tokens.setBootstrap(
                users.firstAdmin().orElseGet(() -> users.create(FIRST_USER, true)), FIRST_USER, secret.strip());
    }

    @Transactional
    public NewUser add(Caller caller, String given) {

        String name = AccountNames.parse(given);
        long userId = users.create(name, false);
        audit.record(null, caller.userId(), "user.added", userId);
        return new NewUser(name, tokenService.createFirstToken(userId, name, caller.userId()));
    }

    @Transactional
    public Page<User> list(PageRequest page) {

        return users.page(page);
    }

    @Transactional
    public User setAdmin(Caller caller, String name, boolean admin) {

        User user = changeable(name);
        audit.record(null, caller.userId(), admin ? "user.promoted" : "user.demoted", user.id());
        return users.setAdmin(user, admin);
    }

    @Transactional
    public void remove(Caller caller, String name) {
        if (AccountNames.fold(name).equals(caller.userName())) {
            caller.requireFullRights("delete an account");
        } else {
            caller.requireAdmin("delete another user");
        }
        User user = changeable(name);
        spaceService.leaveAllSpaces(caller, user.id());
        users.remove(user.id());
        audit.record(null, caller.userId(), "user.deleted", user.id());
    }

    private User changeable(String name) {
        users.lock();
        User user = users.require(name);
        if (users.firstAdmin().equals(Optional.of(user.id()))) {
            throw CairnException.conflict(
                    "first_admin",
                    "The first user owns CAIRN_ADMIN_TOKEN, and stays an admin for as long as the server exists.");
        }
        return user;
    }
}
