package dev.cairn.gateway.security;

/** The roles that {@code @RolesAllowed} can ask for. A role within one space is checked by the service. */
public final class Roles {
    /** A person's token or browser session, as against an agent's token. */
    public static final String PERSON = "person";

    /** An admin of the server, with a person's token that has no limits. */
    public static final String ADMIN = "admin";

    private Roles() {}
}
