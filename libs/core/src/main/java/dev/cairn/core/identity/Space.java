package dev.cairn.core.identity;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.scope.Scope;
import java.util.List;

/**
 * A space, with one caller's role in it. The caller's own space is always named {@code personal}.
 *
 * @param scopes the scopes that the caller's token is restricted to; empty if it may use the whole space
 */
public record Space(long id, String name, SpaceRole role, List<Scope> scopes) {
    public static final String PERSONAL = "personal";

    /** The public space. Everyone may search it, only publishing writes to it, and it has no members. */
    public static final Space PUBLIC = new Space(0, "public", SpaceRole.READER);

    public Space {
        scopes = List.copyOf(scopes);
    }

    public Space(long id, String name, SpaceRole role) {
        this(id, name, role, List.of());
    }

    public boolean covers(Scope scope) {
        return scopes.isEmpty() || scopes.contains(scope);
    }

    /** Returns this space, or throws if the caller's token may not use the scope. */
    public Space covering(Scope scope) {
        if (!covers(scope)) {
            throw outside("cannot use " + scope);
        }
        return this;
    }

    /** Returns this space, or throws if the caller's token is restricted to certain scopes. */
    public Space whole() {
        if (!scopes.isEmpty()) {
            throw outside("this request concerns a whole space");
        }
        return this;
    }

    private CairnException outside(String problem) {
        return CairnException.forbidden(
                "scope_not_allowed", "This token is bound to the scopes " + scopes + ", and " + problem + ".");
    }
}
