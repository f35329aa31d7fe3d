package dev.cairn.gateway.security;

import dev.cairn.core.identity.Caller;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.security.runtime.QuarkusPrincipal;
import io.quarkus.security.runtime.QuarkusSecurityIdentity;
import io.quarkus.vertx.http.runtime.security.QuarkusHttpUser;
import io.vertx.core.Future;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Gives the {@link Caller} that the request's {@link SecurityIdentity} carries. */
@Singleton
public class CurrentCaller {
    private static final String ATTRIBUTE = "cairn.caller";

    private final SecurityIdentity identity;

    CurrentCaller(SecurityIdentity identity) {
        this.identity = identity;
    }

    public Caller get() {
        return find().orElseThrow();
    }

    /** Returns the caller, or empty if the visitor has not signed in. */
    public Optional<Caller> find() {
        return in(identity);
    }

    /** Returns the caller in a Vert.x route, which has no CDI request scope to inject the identity from. */
    public static Caller of(RoutingContext context) {
        return in(((QuarkusHttpUser) context.user()).getSecurityIdentity()).orElseThrow();
    }

    /** Authenticates the request, at most once. A failure is returned in the future, and no response is sent. */
    public static Future<Optional<Caller>> resolve(RoutingContext context) {
        context.remove(QuarkusHttpUser.AUTH_FAILURE_HANDLER);
        return Future.fromCompletionStage(
                        QuarkusHttpUser.getSecurityIdentity(context, null).subscribeAsCompletionStage(),
                        context.vertx().getOrCreateContext())
                .map(CurrentCaller::in);
    }

    static SecurityIdentity identity(Caller caller) {
        QuarkusSecurityIdentity.Builder identity = QuarkusSecurityIdentity.builder()
                .setPrincipal(new QuarkusPrincipal(caller.userName()))
                .addAttribute(ATTRIBUTE, caller);
        if (caller.isPerson()) {
            identity.addRole(Roles.PERSON);
        }
        if (caller.admin()) {
            identity.addRole(Roles.ADMIN);
        }
        return identity.build();
    }

    private static Optional<Caller> in(SecurityIdentity identity) {
        return Optional.ofNullable(identity.getAttribute(ATTRIBUTE));
    }
}
