package dev.cairn.gateway.api.identity;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.TokenKind;
import dev.cairn.core.identity.TokenLimits;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.domain.identity.AuditService;
import dev.cairn.domain.identity.SpaceView;
import dev.cairn.domain.identity.UserService;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.gateway.security.Roles;
import dev.cairn.store.audit.AuditLog;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
public class AccountResource {
    private final ApiRequest call;
    private final UserService userService;
    private final AuditService audit;

    AccountResource(ApiRequest call, UserService userService, AuditService audit) {
        this.call = call;
        this.userService = userService;
        this.audit = audit;
    }

    public record UserRequest(@NotBlank String name) {}

    public record UserChange(
            @NotNull(message = "is required: true or false.")
            Boolean admin) {}

    /**
     * The caller's account. {@code defaultSpace} is the space that the token writes to by default, and is absent if the
     * user is no longer a member of it.
     */
    public record Me(
            String name, boolean admin, @Nullable String defaultSpace, TokenInUse token, List<SpaceView> spaces) {}

    public record TokenInUse(
            long id,
            TokenKind kind,
            boolean readOnly,
            List<Scope> scopes,
            @Nullable Instant expiresAt) {}

    @GET
    @Path("/me")
    @Operation(summary = "Who you are, what this token may do, and your spaces")
    public Me readMe() {
        Caller caller = call.caller();
        TokenLimits limits = caller.limits();
        return new Me(
                caller.userName(),
                caller.admin(),
                caller.defaultSpace().map(Space::name).orElse(null),
                new TokenInUse(caller.tokenId(), caller.kind(), limits.readOnly(), limits.scopes(), limits.expiresAt()),
                SpaceView.all(caller));
    }

    @POST
    @Path("/users")
    @ResponseStatus(201)
    @Operation(summary = "Add a user, with a person's token (admin)")
    @RolesAllowed(Roles.ADMIN)
    @Idempotent
    public UserService.NewUser addUser(@NotNull @Valid UserRequest request) {

        return userService.add(call.caller(), request.name());
    }

    @GET
    @Path("/users")
    @Operation(summary = "List the users (admin)")
    @RolesAllowed(Roles.ADMIN)
    public Page<UserService.User> listUsers() {
        return userService.list(call.page());
    }

    @PUT
    @Path("/users/{name}")
    @Operation(summary = "Make a user an admin, or an ordinary user again (admin)")
    @RolesAllowed(Roles.ADMIN)
    @Idempotent
    public UserService.User changeUser(String name, @NotNull @Valid UserChange request) {

        return userService.setAdmin(call.caller(), name, request.admin());
    }

    @DELETE
    @Path("/users/{name}")
    @Operation(summary = "Delete a user and all that they hold (an admin, or the user)")
    public void removeUser(String name) {
        userService.remove(call.caller(), name);
    }

    @GET
    @Path("/audit")
    @Operation(summary = "List who did what, newest first, in the spaces that you administer; action filters by prefix")
    public Page<AuditLog.Entry> listAuditEntries(@RestQuery @Nullable String action) {
        return audit.list(call.caller(), call.space(null), action, call.page());
    }
}
